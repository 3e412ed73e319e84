import type { Store, StoredSession } from '../ports/store.ts';
import { assertEqual } from './assertions.ts';
import { awkwardNames, type Cases, newSession, seed } from './fixtures.ts';

async function assertOwners(store: Store, expected: readonly string[]): Promise<void> {
  assertEqual((await store.owners()).toSorted(), expected.toSorted(), 'owners');
}

export const lookupCases: Cases = {
  'finds a session by its name, and creates none': async (store) => {
    assertEqual(await store.findSession(newSession()), undefined, 'findSession');
    assertEqual(await store.getSession(newSession()), undefined, 'getSession after findSession');
    const session = await seed(store, []);
    const { owner, agent, name } = session;
    assertEqual(await store.findSession({ owner, agent, name }), session, 'findSession');
    await store.deleteSession(session);
    assertEqual(await store.findSession(session), undefined, 'findSession after deleteSession');
  },

  'finds only the session of exactly this owner, agent and name': async (store) => {
    const sessions: StoredSession[] = [];
    for (const fields of awkwardNames.flatMap((text) => [{ owner: text }, { agent: text }, { name: text }])) {
      sessions.push(await store.openSession(newSession({ key: `key ${sessions.length}`, ...fields })));
    }
    for (const session of sessions) assertEqual(await store.findSession(session), session, 'findSession');
    assertEqual(await store.findSession(newSession()), undefined, 'findSession');
  },

  'names each owner once, while it has a session': async (store) => {
    await assertOwners(store, []);
    for (const owner of awkwardNames) await store.openSession(newSession({ owner, key: `key ${owner}` }));
    const second = await store.openSession(newSession({ owner: 'a', key: 'second', name: 'second' }));
    await assertOwners(store, awkwardNames);
    await store.deleteSession({ owner: 'a', key: 'key a' });
    await assertOwners(store, awkwardNames);
    await store.deleteSession(second);
    await assertOwners(
      store,
      awkwardNames.filter((owner) => owner !== 'a'),
    );
  },
};
