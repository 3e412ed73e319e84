import type { Commit, NewRecord, NewSession, SessionChange, Store, StoredSession } from '../ports/store.ts';
import { assertEqual, assertRejects } from './assertions.ts';
import {
  afterCommit,
  assertHolds,
  assertNamesNothing,
  type Cases,
  commitOf,
  newSession,
  record,
  seed,
  times,
} from './fixtures.ts';
import { assertIndexed, change, entries, posting } from './index-fixtures.ts';

const named = (key: string, name = key): NewSession => newSession({ key, name });
const create = ({ owner: _, ...session }: NewSession): SessionChange => ({ kind: 'create', session });
const commitTo = (key: string, commit: Commit): SessionChange => ({ kind: 'commit', key, commit });
const remove = (key: string, expectedVersion: number): SessionChange => ({
  kind: 'delete',
  key,
  expectedVersion,
});

function rename(key: string, version: number, name: string, agent = 'agent'): SessionChange {
  return { kind: 'commit', key, commit: commitOf(version, []), rename: { agent, name } };
}

async function apply(store: Store, ...changes: SessionChange[]): Promise<void> {
  assertEqual(await store.batch('owner', changes), true, 'batch');
}

async function assertNamed(store: Store, name: string, key: string | undefined): Promise<void> {
  assertEqual((await store.findSession(newSession({ name })))?.key, key, `the session named "${name}"`);
}

/** Ends a batch that changes everything with each of `lasts`. Nothing may be left of it. */
async function assertUndone(
  store: Store,
  lasts: readonly SessionChange[],
  assertFails: (batch: Promise<boolean>, what: string) => Promise<void>,
): Promise<void> {
  const { records, vectors } = entries([posting(1), posting(2)]);
  const sessions: StoredSession[] = [];
  for (const key of ['changed', 'deleted', 'idle']) {
    sessions.push({ ...(await seed(store, records, named(key))), version: 2 });
    await change(store, named(key), { vectors });
  }
  const foreign = await seed(store, [], { ...named('foreign'), owner: 'other' });
  const everything: Commit = {
    ...commitOf(2, [record(3)], 'never'),
    remove: [{ stream: 'items', from: 1, to: 1 }],
    rewrite: [record(2, { payload: 'never' })],
    tallies: [{ scope: 'scope', name: 'name', amount: 1 }],
    dropVectors: true,
  };
  const firsts = [
    create(named('created')),
    commitTo('created', commitOf(0, [record(1)])),
    commitTo('changed', everything),
    rename('changed', 3, 'renamed'),
    remove('deleted', 2),
  ];
  for (const last of lasts) {
    await assertFails(
      store.batch('owner', [...firsts, last]),
      `a batch that ends in ${JSON.stringify(last)}`,
    );
    for (const session of sessions) {
      await assertHolds(store, session, records);
      await assertIndexed(store, session, [posting(1), posting(2)]);
      await assertNamed(store, session.name, session.key);
    }
    await assertNamesNothing(store, named('created'));
    await assertNamed(store, 'renamed', undefined);
    await assertHolds(store, foreign, []);
    assertEqual(await store.tallies('owner'), [], 'tallies');
  }
  await apply(store, ...firsts);
}

export const batchCases: Cases = {
  'creates, commits to and deletes several sessions in a batch': async (store) => {
    await apply(store);
    const [kept, deleted] = [await seed(store, [], named('kept')), await seed(store, [record(1)])];
    const tallies = [{ scope: 'scope', name: 'name', amount: 2 }];
    const commit = { ...commitOf(1, [record(1)], 'in a batch'), tallies };
    await apply(store, create(named('new')), commitTo('kept', commit), remove(deleted.key, 1));
    await assertHolds(store, { ...named('new'), version: 0 }, []);
    await assertNamed(store, 'new', 'new');
    await assertHolds(store, afterCommit(kept, commit), [record(1)]);
    await assertNamesNothing(store, deleted);
    assertEqual(await store.tallies('owner'), tallies, 'tallies');
  },

  'lets each step of a batch see those before it': async (store) => {
    const first = { ...commitOf(0, []), ...entries([posting(1), posting(2)]) };
    const again = entries([posting(2, 1)]);
    const second = { ...commitOf(1, []), ...again, remove: [{ stream: 'items', from: 2, to: 2 }] };
    await apply(
      store,
      ...[create(named('a')), commitTo('a', first), commitTo('a', second)],
      ...[create(named('brief')), commitTo('brief', first), remove('brief', 1)],
      create(named('b')),
    );
    await assertHolds(store, afterCommit(named('a'), second), [record(1), record(2)]);
    await assertIndexed(store, named('a'), [posting(1), posting(2, 1)]);
    await assertNamesNothing(store, named('brief'));
    await assertIndexed(store, named('b'), []);
  },

  'lets a batch reuse the name or key of a session that it deletes': async (store) => {
    await change(store, await seed(store, [], named('a')), entries([posting(1), posting(2)]));
    await seed(store, [record(1)], named('b'));
    const commit = { ...commitOf(0, []), ...entries([posting(1, 5)]) };
    await apply(
      store,
      remove('a', 2),
      remove('b', 1),
      create(named('a', 'b')),
      create(named('c', 'a')),
      commitTo('a', commit),
    );
    await assertHolds(store, afterCommit(named('a', 'b'), commit), commit.records);
    await assertIndexed(store, named('a'), [posting(1, 5)]);
    await assertHolds(store, { ...named('c', 'a'), version: 0 }, []);
    await assertNamed(store, 'a', 'c');
    await assertNamed(store, 'b', 'a');
  },

  'renames a session, which keeps its key and records and frees its old name': async (store) => {
    const session = await seed(store, [record(1)]);
    await seed(store, [], { ...named('foreign', 'new'), owner: 'other', agent: 'helper' });
    await apply(store, rename('key', 1, 'name'), rename('key', 2, 'new', 'helper'));
    const renamed = { ...session, agent: 'helper', name: 'new', version: 3 };
    await assertHolds(store, renamed, [record(1)]);
    assertEqual(await store.findSession(renamed), renamed, 'findSession');
    assertEqual((await store.openSession(named('next', 'name'))).key, 'next', 'the key under the old name');
    await store.deleteSession(renamed);
    assertEqual(await store.findSession(renamed), undefined, 'findSession after deleteSession');
    await assertNamed(store, 'name', 'next');
  },

  'swaps two names in a batch': async (store) => {
    for (const key of ['a', 'b']) await seed(store, [], named(key));
    await apply(store, rename('a', 1, 'spare'), rename('b', 1, 'a'), rename('a', 2, 'b'));
    await assertNamed(store, 'a', 'b');
    await assertNamed(store, 'b', 'a');
    await assertNamed(store, 'spare', undefined);
  },

  'changes nothing for a batch that meets another version, a missing session or a taken name': (store) =>
    assertUndone(
      store,
      [
        ...[commitTo('idle', commitOf(1, [])), commitTo('changed', commitOf(2, [])), remove('idle', 3)],
        ...[commitTo('deleted', commitOf(2, [])), remove('deleted', 2), remove('unknown', 0)],
        ...[commitTo('foreign', commitOf(1, [])), remove('foreign', 1)],
        ...['idle', 'created', 'foreign'].map((key) => create(named(key, 'free'))),
        ...['idle', 'created', 'renamed'].map((name) => create(named('free', name))),
        ...[rename('changed', 4, 'idle'), rename('idle', 2, 'created'), rename('idle', 2, 'renamed')],
      ],
      async (batch, what) => assertEqual(await batch, false, what),
    ),

  'changes nothing for a batch that is rejected': (store) => {
    const unnameable: NewRecord = record(2 ** 26, { passages: [['term']] });
    return assertUndone(
      store,
      [
        commitTo('idle', commitOf(2, [record(1)])),
        commitTo('created', commitOf(1, [record(1)])),
        commitTo('changed', commitOf(4, [record(3)])),
        commitTo('idle', commitOf(2, [unnameable])),
      ],
      (batch, what) => assertRejects(batch, 'store_failed', what),
    );
  },

  'lets one of several concurrent batches win, whole': async (store) => {
    await seed(store, []);
    const keys = times(8, (n) => `fork ${n}`);
    const won = await Promise.all(
      keys.map((key) => store.batch('owner', [create(named(key)), commitTo('key', commitOf(1, [], key))])),
    );
    assertEqual(won.filter(Boolean).length, 1, 'the number of winners');
    const winner = keys[won.indexOf(true)] as string;
    assertEqual((await store.getSession(newSession()))?.state, winner, 'the state');
    for (const key of keys) await assertNamed(store, key, key === winner ? key : undefined);
  },
};
