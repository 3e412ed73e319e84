import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Session, Tierline } from '@tierline/core';
import { sqliteStore } from '@tierline/store-sqlite';
import { withTierline } from '../../../packages/cli/src/playback/engine.ts';
import { liveMemory, type Memory } from '../scale/memory.ts';
import { type Step, Traffic } from './traffic.ts';
import { claude, gpt, play } from './vendors.ts';

export interface DayPlan {
  readonly agents: number;
  readonly items: number;
  readonly budget: number;
}

export interface Day {
  /** With the tokenizer and both formats loaded, before any agent starts. */
  readonly before: Memory;
  /** After each tenth of the day. */
  readonly samples: readonly Memory[];
  readonly fileBytes: number;
  readonly textBytes: number;
  readonly meanTokens: Readonly<Record<Step['kind'], number>>;
  readonly counts: Readonly<
    Record<'compactions' | 'checkpoints' | 'requests' | 'recalls' | 'errors', number>
  >;
}

const DAY_MS = 24 * 60 * 60 * 1000;
const SAMPLES = 10;
/** Listing a pack's items costs about as much as making it, so only one in so many is looked into. */
const RECALL_SAMPLING = 11;

function* stepsOf(traffic: Traffic): Generator<Step, never> {
  for (;;) yield* traffic.task();
}

/** Each call of the result logs the agent's next item. */
function startAgent(session: Session, number: number): () => Promise<void> {
  const steps = stepsOf(new Traffic(number + 1));
  let inputTokens = 0;
  return async () => {
    inputTokens = await play(session, number % 2 ? gpt : claude, steps.next().value, inputTokens);
  };
}

async function warmUp(tierline: Tierline): Promise<void> {
  for (const number of [0, 1]) await startAgent(await tierline.session(`warm-up ${number}`), number)();
}

function countEvents(tierline: Tierline): () => Pick<Day, 'counts' | 'meanTokens' | 'textBytes'> {
  const counts = { compactions: 0, checkpoints: 0, requests: 0, recalls: 0, errors: 0 };
  const sums = new Map<Step['kind'], [tokens: number, items: number]>();
  let textBytes = 0;
  tierline.on('compaction', ({ phase }) => phase === 'done' && counts.compactions++);
  tierline.on('checkpoint', () => counts.checkpoints++);
  tierline.on('error', () => counts.errors++);
  tierline.on('pack', ({ pack }) => {
    if (counts.requests++ % RECALL_SAMPLING === 0 && pack.items.some(({ form }) => form === 'recalled'))
      counts.recalls += RECALL_SAMPLING;
  });
  tierline.on('items', ({ items }) => {
    for (const { role, text, tokens } of items) {
      const said = text.includes('read_file') ? 'call' : 'reply';
      const kind = role === 'assistant' ? said : text.includes('const ') ? 'result' : 'request';
      const [sum, count] = sums.get(kind) ?? [0, 0];
      sums.set(kind, [sum + tokens, count + 1]);
      textBytes += Buffer.byteLength(text);
    }
  });
  return () => {
    const means = [...sums].map(([kind, [tokens, items]]) => [kind, tokens / items]);
    return { counts, textBytes, meanTokens: Object.fromEntries(means) };
  };
}

/** Agents share one engine and one SQLite file, while an injected clock runs through a day. Needs a process of its own. */
export async function measureDay({ agents, items, budget }: DayPlan, folder: string): Promise<Day> {
  const path = join(folder, 'day.db');
  let clock = Date.UTC(2026, 0, 5);
  const run = async (tierline: Tierline): Promise<Omit<Day, 'fileBytes'>> => {
    await warmUp(tierline);
    const before = liveMemory();
    const counted = countEvents(tierline);
    const open = async (_: unknown, number: number): Promise<() => Promise<void>> =>
      startAgent(await tierline.session('work', { agent: `agent ${number}`, budget }), number);
    const running = await Promise.all(Array.from({ length: agents }, open));
    const samples: Memory[] = [];
    for (let logged = 1; logged <= items; logged++) {
      clock += DAY_MS / items;
      await Promise.all(running.map((next) => next()));
      // A real agent waits for its model, and timers run meanwhile.
      await setImmediate();
      if (logged % (items / SAMPLES) === 0) samples.push(liveMemory());
    }
    return { before, samples, ...counted() };
  };
  const day = await withTierline(sqliteStore(path), run, { now: () => clock });
  return { ...day, fileBytes: statSync(path).size };
}
