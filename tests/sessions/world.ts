import { createTierline } from '@tierline/core';
import { openaiChat } from '@tierline/providers/openai';
import { onTestFinished } from 'vitest';
import { body, collect, completion, user } from '../api/chat.ts';
import { newDisk, type StoreKind } from '../support/stores.ts';

export { assistant, body, collect, completion, failure, turns, user } from '../api/chat.ts';

export const DAY = 86_400_000;
export const kinds: StoreKind[] = ['memory', 'sqlite'];
const eventNames = [
  'checkpoint',
  'restored',
  'flash_save_completed',
  'erased',
  'compaction',
  'branch',
  'changes',
  'warning',
  'error',
] as const;

/** One store's data and a clock, on which any number of Tierlines can start. */
export function world(kind: StoreKind = 'memory', shared = {}) {
  const disk = newDisk(kind);
  const clock = { now: Date.UTC(2026, 0, 1) };
  const started: any[] = [];
  onTestFinished(async () => {
    for (const tierline of started) await tierline.close();
    await disk.remove();
  });
  const start = (options = {}) => {
    const tierline = createTierline({ store: disk.open(), now: () => clock.now, ...shared, ...options });
    const events: any = {};
    for (const name of eventNames) {
      events[name] = [];
      tierline.on(name, (event) => events[name].push(event));
    }
    started.push(tierline);
    return Object.assign(tierline, { events });
  };
  const tierline = start();
  return { disk, clock, start, tierline, events: tierline.events };
}

export const textsOf = async (session) => (await collect(session.items())).map(({ text }) => text);

export const say = (session, text, options = {}) =>
  session.prepare(openaiChat, body([user(text)]), { history: 'new', ...options });

/** A turn: the request, with the reply recorded. */
export async function exchange(session, question, answer = 'Noted.', options = {}) {
  const prepared = await say(session, question, options);
  await session.record(openaiChat, completion(answer));
  return prepared;
}

/** The request for the conversation as it stands, as JSON. */
export const nextRequest = async (session) =>
  JSON.stringify((await session.prepare(openaiChat, body([]))).request);

export const filler = 'and so the talk went on for a while '.repeat(6);

export async function talk(session, turns, from = 0) {
  const sent: any[] = [];
  for (let turn = from; turn < from + turns; turn++) {
    sent.push(await exchange(session, `Question ${turn} ${filler}`, `Answer ${turn} ${filler}`));
  }
  return sent;
}

export const exported = async (source, options?) => (await collect(source.export(options))).join('');
