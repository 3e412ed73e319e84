import { assertEqual } from './assertions.ts';
import { type Cases, seed, times } from './fixtures.ts';
import {
  change,
  embedding,
  entries,
  highestIndexedSeq,
  indexed,
  nearestAmong,
  posting,
} from './index-fixtures.ts';

export const throughCases: Cases = {
  'searches through a record, with its last passage and without the next record': async (store) => {
    const all = [posting(highestIndexedSeq, 1023), posting(5), posting(2), posting(1, 1023)];
    const session = await seed(store, []);
    await change(store, session, entries(all));
    for (const through of [
      0,
      1,
      2,
      4,
      5,
      highestIndexedSeq - 1,
      highestIndexedSeq,
      2 ** 26,
      Number.MAX_SAFE_INTEGER,
    ]) {
      const expected = all.filter((at) => at < posting(through + 1));
      const found = await store.postings(session, 'items', [['term']], 9, through);
      assertEqual(found, [expected], `postings through ${through}`);
      const matches = await store.nearest(session, 'items', Float32Array.of(1, 0), 9, through);
      assertEqual(
        matches.map((match) => match.posting),
        expected,
        `nearest through ${through}`,
      );
    }
  },

  'does not count later records towards the limit of a search through one': async (store) => {
    const session = await seed(
      store,
      times(600, (seq) => indexed(seq, seq % 2 ? ['all', 'odd'] : ['all'])),
    );
    // The later, the nearer to the query.
    const vectors = times(600, (seq) => embedding(posting(seq), [seq, 600]));
    await change(store, session, { vectors });
    const found = await store.postings(session, 'items', [['all'], ['all', 'odd']], 2, 100);
    assertEqual(
      found,
      [
        [posting(100), posting(99)],
        [posting(99), posting(97)],
      ],
      'postings',
    );
    const query = Float32Array.of(1, 0);
    const nearest = nearestAmong(vectors.slice(0, 100), query, 2);
    assertEqual(await store.nearest(session, 'items', query, 2, 100), nearest, 'nearest');
  },
};
