// The part of `measure.ts` that runs in the page.
import { createTierline, type NewRecord, type Store } from '@tierline/core';
import { openaiChat } from '@tierline/providers/openai';
import { type BrowserStoreOptions, browserStore } from '@tierline/store-browser';
import { ZipfChat } from '../../bench/src/recall/zipf-chat.ts';
import { medians, timed } from '../../bench/src/scale/timing.ts';
import { commitOf, record, seed, times } from '../../packages/core/src/testing/fixtures.ts';

const SAMPLES = 41;
const BATCH = 1000;
const DIMENSIONS = 384;

const msOf = async (work: () => Promise<unknown>): Promise<number> => (await timed(work))[0];
const usage = async (): Promise<number> => (await navigator.storage.estimate()).usage ?? Number.NaN;

async function throughEngine(store: Store, items: number): Promise<Record<string, number>> {
  const chat = new ZipfChat();
  const tierline = createTierline({ store });
  const session = await tierline.session('chat', { budget: 32_000 });
  const message = (n: number) =>
    ({ role: n % 2 ? 'user' : 'assistant', content: `${chat.text()} ${chat.text()}` }) as const;
  let fill = 0;
  for (let done = 0; done < items; done += BATCH)
    fill += await msOf(() => session.append(times(BATCH, message)));
  const megabytes = (await usage()) / 1e6;
  const turn = async (): Promise<void> => {
    await session.prepare(openaiChat, { model: 'gpt-4o', messages: [message(1)] }, { history: 'new' });
    const choice = { index: 0, finish_reason: 'stop', message: message(2) };
    await session.record(openaiChat, { id: crypto.randomUUID(), choices: [choice] } as any);
  };
  await turn();
  const calls = await medians(SAMPLES, async () => ({
    turn: await msOf(turn),
    append: await msOf(() => session.append(message(1))),
    search: await msOf(() => session.search(times(8, () => chat.word()).join(' '))),
  }));
  return { ...calls, 'append 1,000': (fill * BATCH) / items, MB: megabytes };
}

async function throughStore(store: Store, items: number): Promise<Record<string, number>> {
  const chat = new ZipfChat();
  const session = await seed(store, []);
  let { version } = session;
  let length = 0;
  const next = (): NewRecord => {
    const terms = new Set<string>();
    while (terms.size < 60) terms.add(chat.word());
    return record(++length, { payload: [...terms].join(' '), passages: [[...terms]] });
  };
  const commit = (records: NewRecord[], more = {}): Promise<number> => {
    const change = { ...commitOf(version++, records), ...more };
    return msOf(() => store.commit(session, change));
  };
  const vector = (): Float32Array => Float32Array.from({ length: DIMENSIONS }, Math.random);
  let fill = 0;
  while (length < items) fill += await commit(times(BATCH, next));
  const commits: number[] = [];
  while (commits.length < 500) commits.push(await commit([next()]));
  for (let done = 0; done < items; done += BATCH) {
    await commit([], {
      vectors: times(BATCH, (n) => ({ stream: 'items', posting: (done + n) * 1024, vector: vector() })),
    });
  }
  let erased = 0;
  const calls = await medians(5, async () => ({
    nearest: await msOf(() => store.nearest(session, 'items', vector(), 50)),
    unindex: await commit([], { unindex: [{ stream: 'items', seq: ++erased }] }),
  }));
  commits.sort((a, b) => a - b);
  return {
    commit: commits[250]!,
    'slowest commit': commits[499]!,
    'commit 1,000': (fill * BATCH) / items,
    ...calls,
  };
}

async function measure(items: number, options: BrowserStoreOptions): Promise<Record<string, number>> {
  const figures = {
    ...(await throughEngine(browserStore('engine', options), items)),
    ...(await throughStore(browserStore('store', options), items)),
  };
  return Object.fromEntries(
    Object.entries(figures).map(([name, value]) => [name, Number(value.toPrecision(2))]),
  );
}

Object.assign(globalThis, { measure });
