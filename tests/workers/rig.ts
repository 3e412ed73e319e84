import { createTierline, type Job, type Store } from '@tierline/core';
import { openaiChat } from '@tierline/providers/openai';
import { jsonLogger } from '@tierline/server';
import { onTestFinished, vi } from 'vitest';
import { body, turns } from '../api/chat.ts';
import { newDisk } from '../support/stores.ts';
import { ScriptedSummarizer } from '../support/summarizers.ts';

export const BUDGET = 2000;
/** This many messages pass the trigger, and still fit. */
export const DUE = 29;
export const FACT = 'The brass key is under the mat.';
/** It shares no word with the fact. */
export const PARAPHRASE = 'unlock';

export const until = <Result>(check: () => Result) => vi.waitFor(check, { timeout: 30_000, interval: 20 });

export function scriptedEmbedder() {
  const embedder = {
    id: 'toy',
    isDown: false,
    documents: [] as string[],
    async embed(texts: readonly string[], { purpose }) {
      if (embedder.isDown) throw Object.assign(new Error(`cannot embed ${texts}`), { status: 503 });
      if (purpose === 'document') embedder.documents.push(...texts);
      return texts.map((text) => (/brass|unlock/.test(text) ? [1, 0] : [0, 1]));
    },
  };
  return embedder;
}

export function capturedLog() {
  const lines: any[] = [];
  const destination = { write: (line: string) => lines.push(JSON.parse(line)) };
  return { lines, logger: jsonLogger({ level: 'debug', destination }) };
}

/** One process's engine, with a summarizer and an embedder of its own. */
export function startEngine(store: Store, options = {}) {
  const summarizer = new ScriptedSummarizer();
  const embedder = scriptedEmbedder();
  const tierline = createTierline({ store, summarizer, embedder, ...options });
  const errors: string[] = [];
  tierline.on('error', ({ error }) => errors.push(error.code));
  onTestFinished(tierline.close);
  return { tierline, summarizer, embedder, errors };
}

export async function openChat({ tierline }: ReturnType<typeof startEngine>, options = {}) {
  const session = await tierline.session('chat', { budget: BUDGET, owner: 'ann', ...options });
  return {
    session,
    async send(count: number) {
      const prepared = await session.prepare(openaiChat, body(turns(count)));
      await tierline.idle();
      return prepared;
    },
    state: async () => (await session.compactionStatus()).state,
    methods: async () => (await session.compactions()).map(({ method }) => method),
    found: async () => (await session.search(PARAPHRASE)).map(({ item }) => item.text),
  };
}

/** A node and a worker on one file, with a clock and a queue that the test works by hand. */
export async function byHand(nodeOptions = {}, sessionOptions = {}) {
  const disk = newDisk('sqlite');
  onTestFinished(disk.remove);
  const clock = { now: Date.now() };
  const jobs: Job[] = [];
  const options = { now: () => clock.now, enqueue: async (job: Job) => void jobs.push(job) };
  const start = (store = disk.open(), more = {}) => startEngine(store, { ...options, ...more });
  const node = start(disk.open(), nodeOptions);
  return {
    disk,
    clock,
    start,
    node,
    worker: start(),
    ...(await openChat(node, sessionOptions)),
    /** Empties the queue, and gives its jobs of one kind. */
    take: (kind: Job['kind']) => jobs.splice(0).filter((job) => job.kind === kind) as [Job, ...Job[]],
  };
}
