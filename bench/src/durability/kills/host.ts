import { setTimeout as sleep } from 'node:timers/promises';
import {
  type ContextItem,
  createTierline,
  type NewItem,
  type Session,
  type Store,
  type SummaryResult,
  type Tierline,
} from '@tierline/core';
import { memoryStore } from '@tierline/store-memory';
import { withTierline } from '../../../../packages/cli/src/playback/engine.ts';
import { type Step, Traffic } from '../traffic.ts';
import { claude, play } from '../vendors.ts';
import { report } from './aim.ts';
import { BUDGET, digestOf, type Effect, MAIN } from './ledger.ts';
import type { KillPlan, Operation } from './plan.ts';

/** More than an import writes in one commit. */
const IMPORTED_ITEMS = 1100;
const SUMMARIZER_MS = 20;

type Call = () => Promise<unknown>;

async function acknowledged<Result>(effect: Effect, call: () => Promise<Result>): Promise<Result> {
  report({ kind: 'intent', effect });
  const result = await call();
  report({ kind: 'acknowledged' });
  return result;
}

const adding = (session: string, items: readonly { content: unknown }[]): Effect => ({
  kind: 'add',
  session,
  digests: items.map(({ content }) => digestOf(content)),
});

/** A program that uses Tierline, and reports each call before it makes it and once it has returned. */
export class Host {
  readonly #tierline: Tierline;
  readonly #session: Promise<Session>;
  readonly #traffic: Traffic;
  readonly #seed: number;
  #names = 0;
  #isCompacting = false;

  constructor(store: Store, { seed, target }: KillPlan) {
    const summarizer = target === 'summary' ? { summarize: () => this.#summarize() } : undefined;
    // So long that only `force` calls the summarizer again.
    this.#tierline = createTierline({ store, summarizer, compaction: { cooldownMs: 1e9 } });
    this.#tierline.on('warning', () => undefined);
    this.#session = this.#tierline.session(MAIN, { budget: BUDGET, model: claude.model });
    this.#traffic = new Traffic(seed);
    this.#seed = seed;
  }

  /** Does what the operation needs first, and gives the part that a kill is aimed at. */
  async setUp(operation: Operation): Promise<Call> {
    const session = await this.#session;
    await this.turn();
    await this.#tierline.idle();
    const [item] = await this.#append(this.#items(16));
    const name = `${operation} ${this.#seed}.${this.#names++}`;
    switch (operation) {
      case 'append':
        return () => this.#append(this.#items(4)).then(() => this.turn());
      case 'compaction':
      case 'summary':
        return async () => {
          this.#isCompacting = true;
          await session.compact({ force: true });
          this.#isCompacting = false;
        };
      case 'checkpoint':
        return () => this.#thereAndBack(name);
      case 'fork':
        return () => acknowledged({ kind: 'fork', session: name }, () => session.fork({ id: name }));
      case 'import':
        return this.#setUpImport(name);
      case 'erasure': {
        const { id, text } = item as ContextItem;
        await session.compact();
        await acknowledged({ kind: 'fork', session: name }, () => session.fork({ id: name }));
        return () => acknowledged({ kind: 'erase', digest: digestOf(text) }, () => session.erase(id));
      }
    }
  }

  /** A request, a tool round and a reply, through `prepare` and `record`. */
  async turn(): Promise<void> {
    const session = await this.#session;
    const steps: Step[] = [
      { kind: 'request', text: this.#traffic.prose(2) },
      ...this.#traffic.toolRound(8),
      { kind: 'reply', text: this.#traffic.prose(4) },
    ];
    let tokens = 0;
    for (const step of steps)
      tokens = await acknowledged(adding(MAIN, [claude.message(step)]), () =>
        play(session, claude, step, tokens),
      );
  }

  #items(count: number, sentences = 12): NewItem[] {
    return Array.from({ length: count }, (_, index) => ({
      role: index % 2 ? 'assistant' : 'user',
      content: `${this.#traffic.prose(sentences)} 会话`,
    }));
  }

  async #append(items: readonly NewItem[]): Promise<ContextItem[]> {
    const session = await this.#session;
    return acknowledged(adding(MAIN, items), () => session.append(items));
  }

  /** The host goes on appending while the summarizer holds the lease. */
  async #summarize(): Promise<SummaryResult> {
    const summary = { text: 'The work so far, in short.' };
    // Calls are reported one at a time, so it must not append beside a turn.
    if (!this.#isCompacting) return summary;
    report({ kind: 'summarizer', isRunning: true });
    for (let round = 0; round < 2; round++) {
      await sleep(SUMMARIZER_MS);
      await this.#append(this.#items(2));
    }
    report({ kind: 'summarizer', isRunning: false });
    return summary;
  }

  /** A checkpoint, two more items, a restore and its undo. */
  async #thereAndBack(label: string): Promise<void> {
    const session = await this.#session;
    const { id } = await acknowledged({ kind: 'checkpoint', label }, () => session.checkpoint(label));
    const items = this.#items(2);
    await this.#append(items);
    const { undo } = await acknowledged({ kind: 'rewind', items: items.length }, () => session.restore(id));
    await acknowledged(adding(MAIN, items), () => session.restore(undo.id));
  }

  async #setUpImport(id: string): Promise<Call> {
    const items = this.#items(IMPORTED_ITEMS, 1);
    const pieces: string[] = [];
    await withTierline(memoryStore(), async (elsewhere) => {
      const session = await elsewhere.session(id);
      await session.append(items);
      for await (const piece of session.export()) pieces.push(piece);
    });
    return () => acknowledged(adding(id, items), () => this.#tierline.import(pieces));
  }
}
