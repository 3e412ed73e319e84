import type { NewRecord, RecordRange, SessionRef, Store } from '../ports/store.ts';
import { assertEqual, assertRejects } from './assertions.ts';
import { asStored, assertHolds, type Cases, commitOf, readAll, record, seed, times } from './fixtures.ts';
import { assertIndexed, change, embedding, entries, indexed, posting } from './index-fixtures.ts';

const range = (from: number, to: number, stream = 'items'): RecordRange => ({ stream, from, to });
const tagged = (seq: number): NewRecord => record(seq, { tag: 'tag' });

/** Both `read` and `find` must give exactly these records, which all have the tag `tag`. */
async function assertTagged(store: Store, ref: SessionRef, records: readonly NewRecord[]): Promise<void> {
  assertEqual(await readAll(store, ref), asStored(records), 'read');
  assertEqual(await store.find(ref, 'items', ['tag']), asStored(records), 'find');
}

export const removalCases: Cases = {
  'removes ranges of records with their tags, whether or not the ends exist': async (store) => {
    const session = await seed(store, [1, 2, 3, 4, 5, 7, 8, 2 ** 40].map(tagged));
    await change(store, session, { remove: [range(2, 3), range(3, 3), range(6, 7), range(5, 4)] });
    await assertTagged(store, session, [1, 4, 5, 8, 2 ** 40].map(tagged));
    await change(store, session, { remove: [range(5, Number.MAX_SAFE_INTEGER), range(1, 9, 'unknown')] });
    await assertTagged(store, session, [1, 4].map(tagged));
  },

  'removes the terms and vectors of a range, in that stream and session only': async (store) => {
    const all = [posting(1, 1023), posting(2), posting(3, 1023), posting(4)];
    const other = await seed(store, [], { key: 'other', name: 'other' });
    const session = await seed(store, []);
    for (const ref of [other, session]) await change(store, ref, entries(all));
    await change(store, session, entries(all, 'files'));
    await change(store, session, { remove: [range(2, 3)] });
    await assertIndexed(store, session, [posting(1, 1023), posting(4)]);
    await change(store, session, { vectors: [embedding(posting(9), [1, 0])] });
    await change(store, session, { remove: [range(2, Number.MAX_SAFE_INTEGER)] });
    await assertIndexed(store, session, [posting(1, 1023)]);
    await assertIndexed(store, session, all, 'files');
    await assertIndexed(store, other, all);
    assertEqual((await readAll(store, session, 'files')).length, 4, 'records of another stream');
    assertEqual((await readAll(store, other)).length, 4, 'records of another session');
  },

  'frees a removed number for other content, in the same commit or a later one': async (store) => {
    const version = (word: string): NewRecord => ({
      ...indexed(1, [word, 'both']),
      tag: word,
      payload: word,
    });
    const session = await seed(store, [version('first')]);
    await change(store, session, { vectors: [embedding(posting(1), [1, 0])] });
    const assertOnly = async (word: string, gone: string): Promise<void> => {
      const found = await store.postings(session, 'items', [[word], ['both'], [gone]], 9);
      assertEqual(found, [[posting(1)], [posting(1)], []], 'postings');
      assertEqual(await store.find(session, 'items', [word]), asStored([version(word)]), 'find');
      assertEqual(await store.find(session, 'items', [gone]), [], 'find by the old tag');
      assertEqual(await store.nearest(session, 'items', Float32Array.of(1, 0), 9), [], 'nearest');
    };
    await change(store, session, { remove: [range(1, 1)], records: [version('second')] });
    await assertOnly('second', 'first');
    await change(store, session, { remove: [range(1, 1)] });
    await change(store, session, { records: [version('third')] });
    await assertOnly('third', 'second');
  },

  'removes from the middle of a long stream, and fills the gap again': async (store) => {
    const all = times(1500, (seq) => ({ ...indexed(seq, ['term']), tag: 'tag' }));
    const session = await seed(store, all);
    const assertKeeps = async (records: readonly NewRecord[]): Promise<void> => {
      await assertTagged(store, session, records);
      const postings = records.map(({ seq }) => posting(seq)).reverse();
      assertEqual(await store.postings(session, 'items', [['term']], 2000), [postings], 'postings');
    };
    await change(store, session, { remove: [range(1, 1), range(200, 1100)] });
    await assertKeeps([...all.slice(1, 199), ...all.slice(1100)]);
    await change(store, session, { records: [...all.slice(0, 1), ...all.slice(199, 1100)] });
    await assertKeeps(all);
  },

  'rewrites payloads, and keeps their tags, terms and vectors': async (store) => {
    const { records, vectors } = entries([posting(1), posting(2)]);
    const session = await seed(
      store,
      records.map((held) => ({ ...held, tag: 'tag' })),
    );
    const others = [record(1, { stream: 'files' })];
    await change(store, session, { records: others, vectors });
    const rewrite = [record(1, { payload: '' }), record(3, { payload: 'after the records' })];
    await change(store, session, { records: [tagged(3)], rewrite });
    await assertTagged(store, session, rewrite.toSpliced(1, 0, record(2)));
    await assertIndexed(store, session, [posting(1), posting(2)]);
    assertEqual(await readAll(store, session, 'files'), asStored(others), 'another stream');
  },

  'does not bring a record into being by rewriting it': async (store) => {
    const session = await seed(store, [record(1), record(2)]);
    const rewrite = [record(2), record(3), record(1, { stream: 'unknown' })];
    await change(store, session, { remove: [range(2, 2)], rewrite });
    assertEqual(await readAll(store, session), asStored([record(1)]), 'read');
    assertEqual(await readAll(store, session, 'unknown'), [], 'read');
  },

  'neither removes nor rewrites for a commit that fails': async (store) => {
    const { records, vectors } = entries([posting(1), posting(2)]);
    const session = await seed(store, records);
    await change(store, session, { vectors });
    const changes = { remove: [range(1, 1)], rewrite: [record(2, { payload: 'new' })] };
    assertEqual(await store.commit(session, { ...commitOf(1, []), ...changes }), false, 'commit');
    const taken = { ...commitOf(2, [record(1), record(2)]), ...changes };
    await assertRejects(store.commit(session, taken), 'store_failed', 'commit');
    await assertHolds(store, { ...session, version: 2 }, records);
    await assertIndexed(store, session, [posting(1), posting(2)]);
  },

  'purges without changing what it holds, and carries on': async (store) => {
    await store.purge();
    const { records, vectors } = entries([posting(1), posting(2), posting(3)]);
    const session = await seed(store, records);
    await change(store, session, { vectors });
    await change(store, session, { remove: [range(3, 3)] });
    await store.purge();
    await assertHolds(store, { ...session, version: 3 }, records.slice(0, 2));
    await assertIndexed(store, session, [posting(1), posting(2)]);
    await Promise.all([store.purge(), change(store, session, entries([posting(3, 1)]))]);
    await assertIndexed(store, session, [posting(1), posting(2), posting(3, 1)]);
  },
};
