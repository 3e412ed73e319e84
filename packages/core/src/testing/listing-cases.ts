import type { SessionFilter, Store, StoredSession } from '../ports/store.ts';
import { assertEqual } from './assertions.ts';
import { afterCommit, awkwardNames, type Cases, commitOf, newSession, record } from './fixtures.ts';

function open(store: Store, key: string, updatedAt: number): Promise<StoredSession> {
  return store.openSession(newSession({ key, name: key, agent: `agent ${key}`, updatedAt }));
}

async function assertLists(
  store: Store,
  expected: readonly StoredSession[],
  { owner = 'owner', project = 'project', limit = 100 } = {},
): Promise<void> {
  const filter = { owner, project, limit };
  assertEqual(await store.listSessions(filter), expected, `listSessions ${JSON.stringify(filter)}`);
}

/** Sessions `a` to `f` in the order of creation, in two projects, which are listed as `bfdcae`. */
async function openSix(store: Store): Promise<void> {
  await store.openSession(newSession({ key: 'foreign', owner: 'other', updatedAt: 5 }));
  for (const [key, updatedAt] of Object.entries({ a: 5, b: 2 ** 41, c: 5, d: 5, e: 0, f: 5 })) {
    const project = 'abc'.includes(key) ? 'project' : '';
    await store.openSession(newSession({ key, name: key, updatedAt, project }));
  }
}

async function assertKeys(store: Store, fields: Partial<SessionFilter>, keys: string): Promise<void> {
  const listed = await store.listSessions({ owner: 'owner', limit: 100, ...fields });
  assertEqual(listed.map(({ key }) => key).join(''), keys, `listSessions ${JSON.stringify(fields)}`);
}

export const listingCases: Cases = {
  'lists the most recently updated sessions first, up to the limit': async (store) => {
    await assertLists(store, []);
    // Times that sort otherwise as text, or in 32 bits.
    const middle = await open(store, 'a', 10);
    const newest = await open(store, 'b', 2 ** 41);
    const oldest = await open(store, 'c', 9);
    for (const limit of [0, 1, 2, 3, 4, Number.MAX_SAFE_INTEGER]) {
      await assertLists(store, [newest, middle, oldest].slice(0, limit), { limit });
    }
  },

  'lists sessions updated at the same time by creation, latest first': async (store) => {
    const [first, second, third] = [
      await open(store, 'b', 5),
      await open(store, 'c', 5),
      await open(store, 'a', 5),
    ];
    // Neither opening a session again nor writing to it makes it younger.
    await open(store, 'c', 5);
    const commit = { ...commitOf(0, []), project: 'project', updatedAt: 5 };
    await store.commit(first, commit);
    await assertLists(store, [third, second, afterCommit(first, commit)]);
    await assertLists(store, [third], { limit: 1 });
    await store.deleteSession(first);
    await assertLists(store, [third, second]);
    await assertLists(store, [await open(store, 'b', 5), third, second]);
  },

  'lists a session by the project and time of its last successful commit': async (store) => {
    const older = await open(store, 'older', 1);
    const newer = await open(store, 'newer', 2);
    await store.commit(older, commitOf(7, []));
    await store.commit(older, commitOf(0, [record(1), record(1)])).catch(() => undefined);
    await assertLists(store, [newer, older]);
    const touch = { ...commitOf(0, []), project: 'project' };
    await store.commit(older, touch);
    await assertLists(store, [afterCommit(older, touch), newer]);
    const move = commitOf(1, []);
    await store.commit(older, move);
    await assertLists(store, [newer]);
    await assertLists(store, [afterCommit(older, move)], { project: move.project });
  },

  "lists all of an owner's projects when none is named": async (store) => {
    await openSix(store);
    await assertKeys(store, {}, 'bfdcae');
    await assertKeys(store, { project: undefined, after: undefined, limit: 4 }, 'bfdc');
    await assertKeys(store, { project: '' }, 'fde');
  },

  'lists page by page, through sessions of the same time': async (store) => {
    await openSix(store);
    await assertKeys(store, { after: { key: 'b', updatedAt: 2 ** 41 }, limit: 2 }, 'fd');
    await assertKeys(store, { after: { key: 'd', updatedAt: 5 }, limit: 2 }, 'ca');
    await assertKeys(store, { after: { key: 'a', updatedAt: 5 } }, 'e');
    await assertKeys(store, { after: { key: 'e', updatedAt: 0 } }, '');
    await assertKeys(store, { after: { key: 'c', updatedAt: 5 }, project: 'project' }, 'a');
    await assertKeys(store, { after: { key: 'f', updatedAt: 5 }, project: '' }, 'de');
  },

  'lists on from a session that has since changed or gone': async (store) => {
    await openSix(store);
    const after = { key: 'd', updatedAt: 5 };
    await store.commit({ owner: 'owner', key: 'd' }, commitOf(0, []));
    await assertKeys(store, { after }, 'cae');
    await assertKeys(store, { after, project: '' }, 'e');
    await store.deleteSession({ owner: 'owner', key: 'd' });
    await assertKeys(store, { after }, 'fcae');
    await assertKeys(store, { after: { key: 'foreign', updatedAt: 5 } }, 'fcae');
  },

  'lists only the sessions of exactly this owner and project': async (store) => {
    const sessions: StoredSession[] = [];
    for (const fields of awkwardNames.flatMap((text) => [{ owner: text }, { project: text }])) {
      const key = `key ${sessions.length}`;
      sessions.push(await store.openSession(newSession({ key, name: key, ...fields })));
    }
    for (const session of sessions) await assertLists(store, [session], session);
    await assertLists(store, []);
  },
};
