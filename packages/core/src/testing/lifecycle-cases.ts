import type { Store } from '../ports/store.ts';
import { assertEqual, assertRejects } from './assertions.ts';
import {
  afterCommit,
  asStored,
  assertHolds,
  assertNamesNothing,
  type Cases,
  commitOf,
  newSession,
  record,
  seed,
} from './fixtures.ts';
import { assertIndexed, change, entries, posting } from './index-fixtures.ts';
import { assertSeen } from './writer-cases.ts';

export type Reopen = (closed: Store) => Store | Promise<Store>;

const tagged = [record(1, { tag: 'tag' })];

export const lifecycleCases: Cases = {
  'deletes one session and leaves the others': async (store) => {
    const kept = await seed(store, tagged, { key: 'kept', name: 'kept' });
    const session = await seed(store, tagged);
    await store.deleteSession(session);
    await assertNamesNothing(store, session);
    await assertHolds(store, kept, tagged);
  },

  'starts a deleted name afresh, under a new key or the old one': async (store) => {
    for (const key of ['first', 'second', 'second']) {
      const fresh = { ...newSession({ key }), version: 0 };
      assertEqual(await store.openSession(newSession({ key })), fresh, 'openSession');
      await assertHolds(store, fresh, []);
      assertEqual(await store.find(fresh, 'items', ['tag']), [], 'find');
      assertEqual(await store.commit(fresh, commitOf(0, tagged)), true, 'commit');
      await store.deleteSession(fresh);
    }
  },

  'does not let the key of a deleted session reach its successor': async (store) => {
    const old = await seed(store, tagged);
    await store.deleteSession(old);
    const successor = await seed(store, tagged, { key: 'successor' });
    await assertNamesNothing(store, old);
    await assertHolds(store, successor, tagged);
  },

  'rejects every operation after close': async (store) => {
    const session = await seed(store, tagged);
    await store.close();
    await assertRejects(store.openSession(session), 'closed', 'openSession');
    await assertRejects(store.getSession(session), 'closed', 'getSession');
    await assertRejects(store.commit(session, commitOf(1, [])), 'closed', 'commit');
    await assertRejects(store.read(session, 'items', []), 'closed', 'read');
    await assertRejects(store.find(session, 'items', []), 'closed', 'find');
    await assertRejects(store.listSessions({ ...session, limit: 0 }), 'closed', 'listSessions');
    await assertRejects(store.postings(session, 'items', [], 0), 'closed', 'postings');
    await assertRejects(store.nearest(session, 'items', Float32Array.of(), 0), 'closed', 'nearest');
    await assertRejects(store.tallies(session.owner), 'closed', 'tallies');
    await assertRejects(store.deleteSession(session), 'closed', 'deleteSession');
    await assertRejects(store.findSession(session), 'closed', 'findSession');
    await assertRejects(store.owners(), 'closed', 'owners');
    await assertRejects(store.batch(session.owner, []), 'closed', 'batch');
    await assertRejects(store.purge(), 'closed', 'purge');
    await assertRejects(store.touchWriter('writer', 1), 'closed', 'touchWriter');
    await assertRejects(store.getWriter('writer'), 'closed', 'getWriter');
    await assertRejects(store.removeWriter('writer'), 'closed', 'removeWriter');
  },

  'closes twice, even if it was never used': async (store) => {
    await Promise.all([store.close(), store.close()]);
    await assertRejects(store.openSession(newSession()), 'closed', 'openSession');
  },

  'finishes a commit that began before close': async (store) => {
    const session = await seed(store, []);
    const [committed] = await Promise.all([store.commit(session, commitOf(1, tagged)), store.close()]);
    assertEqual(committed, true, 'commit');
  },
};

export function reopenCases(reopen: Reopen): Cases {
  const restart = async (store: Store, check: (reopened: Store) => Promise<void>): Promise<void> => {
    await store.close();
    const reopened = await reopen(store);
    try {
      await check(reopened);
    } finally {
      await reopened.close();
    }
  };
  return {
    'keeps sessions, records and tags when reopened, and carries on': async (store) => {
      const session = await seed(store, tagged);
      await restart(store, async (reopened) => {
        assertEqual(await reopened.openSession(newSession({ key: 'spare' })), session, 'openSession');
        assertEqual(await reopened.find(session, 'items', ['tag']), asStored(tagged), 'find');
        const commit = commitOf(1, [record(2)]);
        assertEqual(await reopened.commit(session, commit), true, 'commit');
        await assertHolds(reopened, afterCommit(session, commit), [...tagged, record(2)]);
      });
    },

    'keeps terms, vectors, their removal and the order of sessions when reopened': async (store) => {
      const session = await seed(store, []);
      const dropped = await seed(store, [], { key: 'dropped', name: 'dropped' });
      const deleted = await seed(store, [], { key: 'deleted', name: 'deleted' });
      for (const ref of [session, dropped, deleted])
        await change(store, ref, entries([posting(1), posting(2)]));
      await change(store, session, { unindex: [{ stream: 'items', seq: 1 }] });
      await change(store, dropped, { dropVectors: true });
      await store.deleteSession(deleted);
      await restart(store, async (reopened) => {
        await assertIndexed(reopened, session, [posting(2)]);
        assertEqual(
          await reopened.nearest(dropped, 'items', Float32Array.of(1, 0), 9),
          [],
          'dropped vectors',
        );
        const successor = await seed(reopened, [], { key: 'successor', name: 'deleted' });
        for (const ref of [session, successor]) await change(reopened, ref, entries([posting(3)]));
        await assertIndexed(reopened, session, [posting(2), posting(3)]);
        await assertIndexed(reopened, successor, [posting(3)]);
        const listed = await reopened.listSessions({
          owner: session.owner,
          project: session.project,
          limit: 9,
        });
        assertEqual(
          listed.map(({ key }) => key),
          [successor.key, dropped.key, session.key],
          'listSessions',
        );
      });
    },

    'keeps a rename, a removal, a rewrite and the writers when reopened': async (store) => {
      const session = await seed(store, [record(1), record(2)]);
      const rewrite = [record(2, { payload: 'rewritten' })];
      const commit = { ...commitOf(1, []), remove: [{ stream: 'items', from: 1, to: 1 }], rewrite };
      const rename = { agent: 'agent', name: 'renamed' };
      await store.batch(session.owner, [{ kind: 'commit', key: session.key, commit, rename }]);
      for (const id of ['kept', 'removed']) await store.touchWriter(id, 5);
      await store.removeWriter('removed');
      await restart(store, async (reopened) => {
        await assertHolds(reopened, afterCommit({ ...session, ...rename }, commit), rewrite);
        assertEqual(await reopened.findSession(session), undefined, 'findSession by the old name');
        await assertSeen(reopened, 'kept', 5);
        await assertSeen(reopened, 'removed', undefined);
      });
    },

    'does not bring back a deleted session or a rejected commit when reopened': async (store) => {
      const kept = await seed(store, [], { key: 'kept', name: 'kept' });
      const deleted = await seed(store, tagged);
      await store.deleteSession(deleted);
      await assertRejects(store.commit(kept, commitOf(1, [record(1), record(1)])), 'store_failed', 'commit');
      await restart(store, async (reopened) => {
        await assertNamesNothing(reopened, deleted);
        await assertHolds(reopened, kept, []);
      });
    },
  };
}
