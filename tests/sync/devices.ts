import type { Remote } from '@tierline/core';
import { anthropicMessages } from '@tierline/providers/anthropic';
import { openaiChat } from '@tierline/providers/openai';
import { world } from '../sessions/world.ts';
import type { StoreKind } from '../support/stores.ts';

export type Around = (method: string, request: any, proceed: (changed?: any) => Promise<any>) => Promise<any>;

const asSent = (value) => JSON.parse(JSON.stringify(value));

/** The remote behind JSON, as over a network. */
export function through(remote: Remote, around: Around = (_, __, proceed) => proceed()): Remote {
  const call = (method: 'list' | 'pull' | 'push') => (request) =>
    around(method, asSent(request), async (changed = request) =>
      asSent(await remote[method](asSent(changed))),
    );
  return { id: remote.id, list: call('list'), pull: call('pull'), push: call('push') };
}

/** Each push arrives, and its answer does not. */
export const losingAnswers = (remote: Remote) =>
  through(remote, async (method, _, proceed) => {
    const answer = await proceed();
    if (method === 'push') throw new Error('The connection dropped');
    return answer;
  });

/** A server and three devices, on a clock that moves on whenever it is read. */
export function devices(kind: StoreKind = 'memory') {
  let time = Date.UTC(2026, 0, 1);
  const worlds = [0, 1, 2, 3].map(() => world(kind, { now: () => time++ }));
  const [server, a, b, c] = worlds.map(({ tierline, disk }) => Object.assign(tierline, { disk })) as any[];
  return { server, a, b, c, remote: through(server.asRemote({ formats: [openaiChat, anthropicMessages] })) };
}

export const add = async (session, content, role = 'user') => (await session.append({ role, content }))[0];

/** Every item on every branch, in the order of the log. */
export async function allItems(session) {
  const tips = (await session.branches()).map(({ headId }) => headId.split('.'));
  const length = Math.max(0, ...tips.map(([, seq]) => Number(seq)));
  return Promise.all(Array.from({ length }, (_, index) => session.item(`${tips[0][0]}.${index + 1}`)));
}

export const allTexts = async (session) => (await allItems(session)).map(({ text }) => text).sort();
export const memoriesOf = async (session) => (await session.memories.list()).map(({ text }) => text).sort();
