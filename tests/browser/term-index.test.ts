// The conformance suite seldom has enough terms to fill a segment. These tests do.
import { describe, expect, it } from 'vitest';
import { hasChromium } from './harness.ts';
import { useBrowser } from './use-browser.ts';

describe.skipIf(!hasChromium)('the term index in IndexedDB', () => {
  const browser = useBrowser();

  it('answers as the memory store does while segments fill, merge and lose records', async () => {
    const tab = await browser.newTab();
    const matched = await tab.evaluate(async () => {
      const { times, record, commitOf, seed, seededIntegers, assertEqual } = lib.fixtures;
      const below = seededIntegers(1);
      const stores = [lib.browserStore('model'), lib.memoryStore()];
      const [session] = await Promise.all(stores.map((store) => seed(store, [])));
      // The last two sort one way by code unit and the other by code point.
      const term = () => `${['a', 'A', '😀', '\uffee'][below(4)]}${below(1 + below(300))}`;
      const passage = () => [...new Set(times(below(60), term))];
      const taken = new Set<number>();
      let matched = 0;
      for (let step = 1; step <= 120; step++) {
        const from = 1 + below(step * 20);
        const remove = times(Number(below(5) === 0), () => ({
          stream: 'items',
          from,
          to: from + below(200),
        }));
        for (const { to } of remove) for (let seq = from; seq <= to; seq++) taken.delete(seq);
        // Mostly in order, but some fill gaps, so that segments overlap.
        const wanted = times(below(20), (n) => (below(10) > 0 ? step * 20 + n : 1 + below(step * 20)));
        const seqs = wanted.filter((seq) => !taken.has(seq) && taken.add(seq));
        const records = seqs.map((seq) => record(seq, { passages: times(below(4), passage) }));
        const unindex = times(below(4) ? 0 : 3, () => ({ stream: 'items', seq: 1 + below(step * 20 + 20) }));
        for (const store of stores)
          await store.commit(session, { ...commitOf(step, records), remove, unindex });

        const groups = times(8, () => times(below(3), term));
        const limit = [1, 7, 10_000][below(3)];
        const through = below(2) ? undefined : below(step * 20);
        const [actual, expected] = await Promise.all(
          stores.map((store) => store.postings(session, 'items', groups, limit, through)),
        );
        assertEqual(actual, expected, `postings at step ${step}`);
        matched += expected.flat().length;
      }
      return matched;
    });
    expect(matched).toBeGreaterThan(1000);
  });

  it('splits a large commit, and reads only the segments that a limit needs', async () => {
    const tab = await browser.newTab();
    const searches = await tab.evaluate(async () => {
      const { times, record, seed } = lib.fixtures;
      const store = lib.browserStore('large');
      const common = times(999, (n) => `common${n}`);
      const session = await seed(
        store,
        times(700, (seq) => record(seq, { passages: [[...common, `rare${seq}`]] })),
      );
      let pagesRead = 0;
      const { get } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.get = function (query) {
        if (this.name === 'tierline_pages') pagesRead++;
        return get.call(this, query);
      };
      const search = async (term: string, limit: number, through?: number) => {
        pagesRead = 0;
        const [found] = await store.postings(session, 'items', [[term]], limit, through);
        return [found.length, found[0] / 1024, pagesRead];
      };
      return [
        await search('common7', 10),
        await search('common7', 10, 50),
        await search('common7', 1000),
        await search('rare1', 10),
      ];
    });
    expect(searches).toEqual([
      [10, 700, 1],
      [10, 50, 1],
      [700, 700, 3],
      [1, 1, 3],
    ]);
  });

  it('leaves nothing that was removed readable through IndexedDB', async () => {
    const tab = await browser.newTab();
    const [before, after, deleted] = await tab.evaluate(async () => {
      const { times, record, commitOf, seed } = lib.fixtures;
      const store = lib.browserStore('erased');
      const filler = times(600, (n) => `filler${n}`);
      // Sorted last, each of these terms is also in the key of a page.
      const secret = (seq: number, terms: string[]) =>
        record(seq, { payload: `secret payload ${seq}`, passages: [[...terms, `secret term ${seq}`]] });
      const session = await seed(store, [secret(1, filler), { ...secret(2, filler), tag: 'secret tag' }]);
      const vectors = [{ stream: 'items', posting: 1024, vector: Float32Array.of(987654) }];
      const recent = [secret(3, []), record(4, { passages: [['kept']] })];
      await store.commit(session, { ...commitOf(1, recent, 'secret state'), vectors });
      const before = await lib.dumpDatabase('erased');
      const erased = [1, 3].map((seq) => ({ stream: 'items', seq, payload: 'erased' }));
      const remove = [{ stream: 'items', from: 2, to: 2 }];
      await store.commit(session, { ...commitOf(2, []), remove, rewrite: erased, unindex: erased });
      const after = await lib.dumpDatabase('erased');
      await store.commit(session, { ...commitOf(3, [secret(5, filler), secret(6, filler)]), vectors });
      await store.deleteSession(session);
      return [before, after, await lib.dumpDatabase('erased')];
    });
    const secrets = (dump: string) => [...new Set(dump.match(/secret [\w ]+|987654|filler1\b/g))].sort();
    expect(secrets(before)).toHaveLength(10);
    expect(secrets(after)).toEqual([]);
    expect(after).toContain('kept');
    expect(Object.values(JSON.parse(deleted)).flat(2)).toEqual([]);
  });
});
