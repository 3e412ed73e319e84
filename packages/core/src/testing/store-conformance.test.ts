import { memoryStore } from '@tierline/store-memory';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Store } from '../ports/store.ts';
import { storeConformance } from './store-conformance.ts';

const methods = Object.getOwnPropertyNames(Object.getPrototypeOf(memoryStore())).filter(
  (name) => name !== 'constructor',
);

function wrapped(override: (sound: any) => Partial<Store>): Store {
  const sound: any = memoryStore();
  return {
    ...Object.fromEntries(methods.map((name) => [name, sound[name].bind(sound)])),
    ...override(sound),
  } as Store;
}

const mapRecords = (change) => (sound) => ({
  commit: (ref, commit) => sound.commit(ref, { ...commit, records: commit.records.map(change) }),
});

const mapCommit = (change) => (sound) => ({
  commit: (ref, commit) => sound.commit(ref, { ...commit, ...change(commit) }),
});

const mapVectors = (change) =>
  mapCommit(({ vectors }) => ({ vectors: vectors?.map((v) => ({ ...v, vector: change(v.vector) })) }));

const mapResult = (method, change) => (sound) => ({
  [method]: async (...args) => change(await sound[method](...args)),
});

/** Alters terms alike when writing and when searching, as a tokenizer would. */
const mapTerms = (change) => (sound) => {
  const all = (lists) => lists?.map((terms) => terms.map(change));
  return {
    ...mapRecords((r) => ({ ...r, passages: all(r.passages) }))(sound),
    postings: (ref, stream, groups, ...rest) => sound.postings(ref, stream, all(groups), ...rest),
  };
};

/** Keeps what `method` searches in a second store, which misses deletions. */
const undeleted = (method) => (sound) => {
  const index: any = memoryStore();
  return {
    openSession: (n) => index.openSession({ ...n, name: n.key }).then(() => sound.openSession(n)),
    async commit(ref, c) {
      await index.commit(ref, c);
      return sound.commit(ref, c);
    },
    [method]: (...args) => index[method](...args),
  };
};

const mapFilter = (change) => (sound) => ({
  listSessions: async (filter) => sound.listSessions({ ...filter, ...(await change(filter, sound)) }),
});

const mapChanges = (change) => (sound) => ({
  batch: (owner, changes) => sound.batch(owner, change(changes)),
});

const mapRanges = (change) => mapCommit((c) => ({ remove: c.remove?.map((r) => ({ ...r, ...change(r) })) }));

const stepByStep = (sound) => ({
  async batch(owner, changes) {
    for (const change of changes) if (!(await sound.batch(owner, [change]))) return false;
    return true;
  },
});

/** Searches everything, and only then leaves out what lies past `through`. */
const cutLate = (method, cut) => (sound) => ({
  [method]: async (ref, stream, query, limit, through) =>
    cut(await sound[method](ref, stream, query, limit), (posting) => posting < (through + 1) * 1024),
});

const faults: [fault: string, caughtBy: string, override: (sound: any) => Partial<Store>][] = [
  [
    'ignores the version',
    'not the expected one',
    (s) => ({
      commit: async (ref, c) => s.commit(ref, { ...c, expectedVersion: (await s.getSession(ref)).version }),
    }),
  ],
  [
    'compares the version outside its write',
    'exactly one of several',
    (s) => ({
      async commit(ref, c) {
        if ((await s.getSession(ref)).version !== c.expectedVersion) return false;
        await s.commit(ref, c);
        return true;
      },
    }),
  ],
  [
    'writes the header of a rejected commit',
    'rejects a taken number',
    (s) => ({
      commit: (ref, c) =>
        s.commit(ref, c).catch(async (error) => {
          await s.commit(ref, { ...c, records: [] });
          throw error;
        }),
    }),
  ],
  [
    'throws untyped errors',
    'rejects a taken number',
    (s) => ({
      commit: (ref, c) => s.commit(ref, c).catch(() => Promise.reject(new Error('UNIQUE constraint failed'))),
    }),
  ],
  ['reads for any owner', 'another owner', (s) => ({ read: ({ key }, ...rest) => s.read({ key }, ...rest) })],
  [
    'deletes for any owner',
    'another owner',
    (s) => ({ deleteSession: ({ key }) => s.deleteSession({ key }) }),
  ],
  [
    'folds the case of names',
    'name or key look alike',
    (s) => ({
      openSession: (n) => s.openSession({ ...n, name: n.name.toLowerCase() }),
    }),
  ],
  [
    'joins names with a colon',
    'name or key look alike',
    (s) => {
      const seen = new Map();
      return {
        openSession(n) {
          const joined = `${n.owner}:${n.agent}:${n.name}`;
          if (!seen.has(joined)) seen.set(joined, n);
          return s.openSession(seen.get(joined));
        },
      };
    },
  ],
  [
    'leaves out the end of a range',
    'both ends included',
    (s) => ({
      read: (ref, stream, ranges) =>
        s.read(
          ref,
          stream,
          ranges.map(([from, to]) => [from, to - 1]),
        ),
    }),
  ],
  [
    'finds tag by tag',
    'one of the tags once',
    (s) => ({
      find: async (ref, stream, tags) =>
        (await Promise.all(tags.map((tag) => s.find(ref, stream, [tag])))).flat(),
    }),
  ],
  [
    'has a limit on parameters',
    '50,000 ranges or tags',
    (s) => ({
      find: (ref, stream, tags) => s.find(ref, stream, tags.slice(0, 32_766)),
    }),
  ],
  ['drops the empty tag', 'matches tags exactly', mapRecords((r) => ({ ...r, tag: r.tag || undefined }))],
  ['normalises text', 'unusual payloads', mapRecords((r) => ({ ...r, payload: r.payload.normalize() }))],
  ['cuts long text', '32 MiB', mapRecords((r) => ({ ...r, payload: r.payload.slice(0, 2 ** 24) }))],
  [
    'hands out its cache',
    'shares no objects',
    (s) => {
      let cached;
      return { find: (...args) => (cached ??= s.find(...args)) };
    },
  ],
  [
    'forgets tallies',
    'adds up',
    (s) => ({ commit: (ref, commit) => s.commit(ref, { ...commit, tallies: [] }) }),
  ],
  ['does not delete', 'deletes one session', () => ({ deleteSession: async () => {} })],
  ['does not close', 'after close', () => ({ close: async () => {} })],
  ['lists oldest first', 'most recently updated', mapResult('listSessions', (all) => all.reverse())],
  [
    'takes a limit of 0 for none',
    'most recently updated',
    (s) => ({ listSessions: (f) => s.listSessions({ ...f, limit: f.limit || 99 }) }),
  ],
  [
    'lists ties by key',
    'by creation',
    mapResult('listSessions', (all) => all.sort((a, b) => b.key.localeCompare(a.key))),
  ],
  ['never moves a session', 'last successful commit', mapCommit(() => ({ project: 'project' }))],
  [
    'trims the project',
    'this owner and project',
    (s) => ({ listSessions: (f) => s.listSessions({ ...f, project: f.project.trim() }) }),
  ],
  [
    'gives the lowest postings',
    'highest postings',
    (s) => ({
      postings: async (ref, stream, groups, limit) =>
        (await s.postings(ref, stream, groups, Infinity)).map((all) =>
          all.reverse().slice(0, limit).reverse(),
        ),
    }),
  ],
  [
    'limits before it intersects',
    'holds all its terms',
    (s) => ({
      postings: (ref, stream, groups, limit) =>
        Promise.all(
          groups.map(async (terms) => {
            const lists = await s.postings(
              ref,
              stream,
              terms.map((term) => [term]),
              limit,
            );
            return lists.reduce((a, b) => a.filter((posting) => b.includes(posting)));
          }),
        ),
    }),
  ],
  [
    'skips empty groups',
    'in its place',
    (s) => ({
      postings: (ref, stream, groups, limit) =>
        s.postings(
          ref,
          stream,
          groups.filter((g) => g.length),
          limit,
        ),
    }),
  ],
  ['folds the case of terms', 'compares terms exactly', mapTerms((term) => term.toLowerCase())],
  ['normalises terms', 'compares terms exactly', mapTerms((term) => term.normalize())],
  ['strips signs', 'query syntax', mapTerms((term) => term.replace(/[@=~^]/g, ''))],
  ['does not escape its escape', 'query syntax', mapTerms((term) => term.replaceAll('@', '_40'))],
  ['cuts long terms', 'very long terms', mapTerms((term) => term.slice(0, 32_768))],
  [
    'has 32-bit postings',
    'highest number allowed',
    mapResult('postings', (lists) => lists.map((all) => all.map((p) => p >>> 0))),
  ],
  [
    'cuts long passages',
    '20,000 terms',
    mapRecords((r) => ({ ...r, passages: r.passages.map((terms) => terms.slice(0, 16_383)) })),
  ],
  [
    'gives distances',
    'by cosine',
    mapResult('nearest', (all) => all.map((m) => ({ ...m, similarity: 1 - m.similarity }))),
  ],
  [
    'breaks ties upwards',
    'equally similar',
    mapResult('nearest', (all) => all.sort((a, b) => b.similarity - a.similarity || a.posting - b.posting)),
  ],
  [
    'ranks in single precision',
    'cannot tell apart',
    mapResult('nearest', (all) =>
      all.sort((a, b) => Math.fround(b.similarity) - Math.fround(a.similarity) || b.posting - a.posting),
    ),
  ],
  [
    'overflows',
    'too large or too small',
    mapVectors((v) => v.map((x) => (Math.abs(x) > 2 ** 64 ? Infinity : x))),
  ],
  ['cuts long vectors', 'same length', mapVectors((v) => v.slice(0, 8192))],
  ['takes NaN for 0', 'not finite', mapVectors((v) => v.map((x) => x || 0))],
  [
    'skips zero vectors',
    'replaces the vector',
    mapCommit((c) => ({ vectors: c.vectors?.filter((v) => v.vector.some(Boolean)) })),
  ],
  ['keeps dropped vectors', 'drops the vectors', mapCommit(() => ({ dropVectors: false }))],
  ['drops vectors last', 'drops the vectors', mapCommit((c) => (c.dropVectors ? { vectors: [] } : {}))],
  ['stores whole buffers', 'view of a larger buffer', mapVectors((v) => new Float32Array(v.buffer))],
  [
    'folds the case of streams',
    'each stream apart',
    (s) => ({ nearest: (ref, stream, ...rest) => s.nearest(ref, stream.toLowerCase(), ...rest) }),
  ],
  ...['postings', 'nearest'].flatMap((method): typeof faults => [
    [
      `gives ${method} to any owner`,
      'session and owner apart',
      (s) => ({ [method]: ({ key }, ...rest) => s[method]({ key }, ...rest) }),
    ],
    [`gives ${method} of a deleted session`, 'no successor inherits', undeleted(method)],
  ]),
  [
    'unindexes for a rejected commit',
    'lost or rejected',
    (s) => ({
      commit: (ref, c) =>
        s.commit(ref, c).catch(async (error) => {
          await s.commit(ref, { ...c, records: [], vectors: [], dropVectors: false });
          throw error;
        }),
    }),
  ],
  [
    'drops surplus passages',
    'cannot name',
    mapRecords((r) => ({ ...r, passages: r.passages?.slice(0, 1024) })),
  ],
  ['does not unindex', 'every passage of a record', mapCommit(() => ({ unindex: [] }))],
  [
    'unindexes first',
    'unindexes last',
    mapCommit((c) => ({ unindex: c.unindex?.filter(({ seq }) => !c.records.some((r) => r.seq === seq)) })),
  ],
  [
    'wraps numbers round',
    'without harm',
    mapCommit((c) => ({ unindex: c.unindex?.map((r) => ({ ...r, seq: r.seq % 2 ** 26 })) })),
  ],
  [
    'skips high numbers',
    'too high for terms',
    mapCommit((c) => ({ unindex: c.unindex?.filter(({ seq }) => seq < 2 ** 26) })),
  ],
  [
    'hands out its cached matches',
    'its own copy',
    (s) => {
      let cached;
      return { nearest: (...args) => (cached ??= s.nearest(...args)) };
    },
  ],
  ['strays in its terms', 'naive model', mapTerms((term) => term.toLowerCase())],
  ['strays in its vectors', 'naive model', mapCommit((c) => ({ vectors: c.vectors.toReversed() }))],
  ['strays in its listing', 'naive model', mapResult('listSessions', (all) => all.reverse())],
  ['strays in its batches', 'naive model', stepByStep],
  ['strays in its removals', 'naive model', mapRanges(({ to }) => ({ to: to + 1 }))],
  ['strays in its rewrites', 'naive model', mapCommit(() => ({ rewrite: [] }))],
  [
    'strays in its pages',
    'naive model',
    mapFilter(({ after }) => ({ after: after && { ...after, key: '' } })),
  ],
  ['creates what it looks for', 'creates none', (s) => ({ findSession: (n) => s.openSession(n) })],
  [
    'finds under any agent',
    'exactly this owner, agent',
    (s) => ({ findSession: (n) => s.findSession({ ...n, agent: 'agent' }) }),
  ],
  ['skips the empty owner', 'each owner once', mapResult('owners', (all) => all.filter(Boolean))],
  [
    'takes the empty project for all',
    'none is named',
    mapFilter((f) => ({ project: f.project || undefined })),
  ],
  ['pages by time alone', 'page by page', mapFilter(({ after }) => ({ after: { ...after, key: '' } }))],
  [
    "pages from a session's present time",
    'changed or gone',
    mapFilter(async ({ after }, s) => ({ after: (await s.getSession(after)) ?? after })),
  ],
  ...['postings', 'nearest'].map((method): (typeof faults)[number] => [
    `stops ${method} a record early`,
    'its last passage',
    (s) => ({ [method]: (...args) => s[method](...args.with(4, args[4] - 1)) }),
  ]),
  [
    'limits postings first',
    'towards the limit',
    cutLate('postings', (lists, keep) => lists.map((all) => all.filter(keep))),
  ],
  [
    'limits vectors first',
    'towards the limit',
    cutLate('nearest', (all, keep) => all.filter((m) => keep(m.posting))),
  ],
  ['keeps the end of a removed range', 'the ends exist', mapRanges(({ to }) => ({ to: to - 1 }))],
  [
    'removes only what can have terms',
    'the ends exist',
    mapRanges(({ to }) => ({ to: Math.min(to, 2 ** 26) })),
  ],
  [
    'removes from every stream',
    'that stream and session only',
    mapCommit((c) => ({ remove: c.remove?.flatMap((r) => [r, { ...r, stream: 'files' }]) })),
  ],
  [
    'rewrites in place of replacing',
    'frees a removed number',
    mapCommit((c) => c.remove && { remove: [], records: [], rewrite: c.records }),
  ],
  [
    'removes only so many at once',
    'fills the gap',
    mapRanges(({ from, to }) => ({ to: Math.min(to, from + 511) })),
  ],
  [
    'skips an empty rewrite',
    'rewrites payloads',
    mapCommit((c) => ({ rewrite: c.rewrite?.filter((r) => r.payload) })),
  ],
  [
    'inserts what it rewrites',
    'into being',
    mapCommit((c) => ({ records: [...c.records, ...(c.rewrite ?? [])] })),
  ],
  [
    'removes for a rejected commit',
    'neither removes nor rewrites',
    (s) => ({
      commit: (ref, c) =>
        s
          .commit(ref, c)
          .catch((error) => s.commit(ref, { ...c, records: [] }).then(() => Promise.reject(error))),
    }),
  ],
  [
    'purges too much',
    'purges without',
    (s) => ({ purge: () => s.deleteSession({ owner: 'owner', key: 'key' }) }),
  ],
  [
    'skips deletions in a batch',
    'several sessions in a batch',
    mapChanges((all) => all.filter((c) => c.kind !== 'delete')),
  ],
  ...['see those before it', 'reuse the name or key'].map((caughtBy): (typeof faults)[number] => [
    `sorts a batch by kind, so that it cannot ${caughtBy}`,
    caughtBy,
    mapChanges((all) => all.toSorted((a, b) => a.kind.localeCompare(b.kind))),
  ]),
  [
    'keeps the agent in a rename',
    'frees its old name',
    mapChanges((all) => all.map((c) => ({ ...c, rename: { ...c.rename, agent: 'agent' } }))),
  ],
  ['does not rename', 'swaps two names', mapChanges((all) => all.map((c) => ({ ...c, rename: undefined })))],
  ['keeps half of a lost batch', 'or a taken name', stepByStep],
  ['keeps half of a rejected batch', 'batch that is rejected', stepByStep],
  ['interleaves batches', 'concurrent batches', stepByStep],
  ['keeps removed writers', 'until it is removed', () => ({ removeWriter: async () => {} })],
  ['takes unknown for dead', 'running writer', mapResult('getWriter', (w) => ({ ...w, isAlive: false }))],
  [
    'counts in seconds',
    'over 30 days',
    (s) => ({
      touchWriter: (id, at) => s.touchWriter(id, at / 1000),
      ...mapResult('getWriter', (w) => w && { seenAt: Math.round(w.seenAt * 1000) })(s),
    }),
  ],
  [
    'cannot stop a listener',
    'stops calling',
    (s) => ({ watch: (listener) => s.watch(listener) && (() => {}) }),
  ],
];

function runCase(harness, part) {
  const matching = storeConformance(harness).filter(({ name }) => name.includes(part));
  expect(matching).toHaveLength(1);
  return matching[0]!.run();
}

test.each(faults)('fails a store that %s', async (_, caughtBy, override) => {
  await runCase({ create: () => wrapped(() => ({})) }, caughtBy);
  await expect(runCase({ create: () => wrapped(override) }, caughtBy)).rejects.toThrow(/: expected /);
});

test.each([
  ['never calls', 'once they can be read', () => ({ watch: () => () => {} })],
  [
    'names the wrong session to',
    'once they can be read',
    (s) => ({ watch: (listener) => s.watch((ref) => listener({ ...ref, key: 'key' })) }),
  ],
  ['hides the changes of another store from', 'changes through another store', () => ({})],
])('fails a store that %s a listener', async (_, caughtBy, override) => {
  // The case waits a long time for the call.
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const run = runCase({ create: () => wrapped(override), connect: memoryStore }, caughtBy);
  await Promise.all([expect(run).rejects.toThrow(/listener heard of .*: expected /), vi.runAllTimersAsync()]);
});

test('fails a store that forgets when reopened', async () => {
  const forgetful = { create: memoryStore, reopen: memoryStore };
  await expect(runCase(forgetful, 'tags when reopened')).rejects.toThrow(/openSession.*expected/);
  await expect(runCase(forgetful, 'order of sessions when reopened')).rejects.toThrow(/postings.*expected/);
  await expect(runCase(forgetful, 'the writers when reopened')).rejects.toThrow(/session.*expected/);
});
