import { type ChatModel, type Quote, TierlineError } from '@tierline/core';
import type { BulkOptions } from './bulk-types.ts';
import type { Scale } from './cutter.ts';
import { isTooLong, unlessCancelled } from './errors.ts';
import type { Lane } from './lane.ts';
import type { Outcome } from './ledger.ts';
import { answerFraming, type Entry, type Framing, type Question, recordFraming } from './prompts.ts';
import { startOf } from './text.ts';

const DEFAULT_BUDGET = 32_000;
const DEFAULT_OUTPUT_TOKENS = 4096;
const OUTPUT_SHARE = 1 / 4;
/** The rest is for counting error. */
const FILL = 0.9;
const LEAST_ROOM = 100;
const CLIP_SHARE = 0.8;
const CLIP_MARK = ' [cut off]';
const MOST_WAITS = 3;
const LONGEST_WAIT_MS = 60_000;

interface Sizes {
  /** The one that batches are cut for. */
  readonly model: ChatModel;
  readonly budget: number;
  readonly maxOutputTokens: number;
  readonly resultTokens: number;
}

async function sizesOf(options: BulkOptions, lane: Lane): Promise<Sizes> {
  const model = await lane.firstChoice(options.model, { prompt: options.instruction });
  const own = await options.session.quote(model, { recall: false });
  const window = await lane.quote(model, { maxOutputTokens: options.maxOutputTokens });
  const budget = Math.min(
    options.budget ?? Math.min(own.budget, DEFAULT_BUDGET),
    window.info.contextWindow === undefined ? Number.POSITIVE_INFINITY : window.budget,
  );
  const usual = Math.min(
    DEFAULT_OUTPUT_TOKENS,
    Math.ceil(budget * OUTPUT_SHARE),
    window.profile.outputTokens,
  );
  const { maxOutputTokens = usual } = options;
  const resultTokens = Math.min(maxOutputTokens, Math.ceil(own.budget * OUTPUT_SHARE));
  return { model, budget, maxOutputTokens, resultTokens };
}

function clip(text: string, length: number): string {
  return text.length <= length ? text : startOf(text, Math.max(0, length - CLIP_MARK.length)) + CLIP_MARK;
}

async function pause(ms: number, signal: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const waiting = new Promise((resolve) => {
    timer = setTimeout(resolve, ms);
  });
  await unlessCancelled(waiting, signal).finally(() => clearTimeout(timer));
}

/** Turns records, or answers about them, into one answer, by requests that are each within the budget. */
export class Answerer {
  readonly records: Framing;
  readonly answers: Framing;

  private constructor(
    private readonly options: BulkOptions & { readonly signal: AbortSignal },
    private readonly sizes: Sizes,
  ) {
    this.records = recordFraming(options.instruction);
    this.answers = answerFraming(options.instruction, sizes.resultTokens);
  }

  static async on(lane: Lane, options: Answerer['options']): Promise<Answerer> {
    return new Answerer(options, await sizesOf(options, lane));
  }

  /** Each lane's counts are calibrated on its own replies. Throws `budget_too_small`. */
  async scale(lane: Lane, framing: Framing): Promise<Scale> {
    const { tokens: frame, budget } = await this.quote(lane, framing([]));
    const room = Math.floor(budget * FILL) - frame;
    if (room < LEAST_ROOM) {
      throw new TierlineError(
        'budget_too_small',
        `The instruction and its framing take ${frame} of ${budget} tokens, which leaves no room for records.`,
        { fix: 'Raise the budget, or shorten the instruction.', facts: { budget, required: frame } },
      );
    }
    return { room, tokens: async (entries) => (await this.tokens(lane, framing(entries))) - frame };
  }

  /** Records that prove too long together are asked about in halves. None is ever cut. */
  async answer(lane: Lane, entries: readonly Entry[]): Promise<Outcome> {
    return this.ask(lane, this.records(entries)).catch((error: unknown) => {
      if (!isTooLong(error) || entries.length === 1) throw error;
      return this.inHalves(entries, (half) => this.answer(lane, half));
    });
  }

  /** Two answers always become one, cut if need be, so that every level has fewer than the last. */
  async combine(lane: Lane, entries: readonly Entry[]): Promise<Outcome> {
    return this.ask(lane, this.answers(entries)).catch(async (error: unknown) => {
      if (!isTooLong(error)) throw error;
      if (entries.length > 2) return this.inHalves(entries, (half) => this.combine(lane, half));
      const length = Math.floor(Math.max(...entries.map(({ text }) => text.length)) * CLIP_SHARE);
      if (length < LEAST_ROOM) throw error;
      const shorter = entries.map((entry) => ({ ...entry, text: clip(entry.text, length) }));
      return { ...(await this.combine(lane, shorter)), truncated: true };
    });
  }

  /** The last answer within the size of a result. The model gets one chance to shorten it. */
  async fitted(lane: Lane, text: string): Promise<Outcome> {
    const { resultTokens } = this.sizes;
    const frame = await this.tokens(lane, { system: '.', prompt: '.' });
    const excess = async (prompt: string): Promise<number> =>
      ((await this.tokens(lane, { system: '.', prompt })) - frame) / resultTokens;
    if ((await excess(text)) <= 1) return { text, truncated: false, packIds: [] };
    let outcome = await this.combine(lane, [{ position: 1, text }]);
    for (let over = await excess(outcome.text); over > 1; over = await excess(outcome.text)) {
      const shorter = clip(outcome.text, Math.floor((outcome.text.length / over) * FILL));
      if (shorter === outcome.text) break;
      outcome = { ...outcome, text: shorter, truncated: true };
    }
    return outcome;
  }

  private async inHalves(
    entries: readonly Entry[],
    answer: (half: readonly Entry[]) => Promise<Outcome>,
  ): Promise<Outcome> {
    const middle = Math.ceil(entries.length / 2);
    const [first, second] = [await answer(entries.slice(0, middle)), await answer(entries.slice(middle))];
    return {
      text: `${first.text}\n\n${second.text}`,
      truncated: first.truncated || second.truncated,
      packIds: [...first.packIds, ...second.packIds],
    };
  }

  private quote(lane: Lane, question: Question): Promise<Quote> {
    const { model, budget, maxOutputTokens } = this.sizes;
    return lane.quote(model, { ...question, budget, maxOutputTokens });
  }

  private async tokens(lane: Lane, question: Question): Promise<number> {
    try {
      return (await this.quote(lane, question)).tokens;
    } catch (error) {
      if (TierlineError.is(error, 'limit_exceeded')) return question.prompt.length + this.sizes.budget;
      throw error;
    }
  }

  private async ask(lane: Lane, question: Question, waits = 0): Promise<Outcome> {
    const { budget, maxOutputTokens } = this.sizes;
    const { signal } = this.options;
    try {
      const input = { ...question, budget, maxOutputTokens, signal };
      const { text, truncated, pack, model } = await lane.ask(this.options.model, input);
      if (text.trim() !== '') return { text, truncated, packIds: [pack.id] };
      throw new TierlineError('model_rejected', `The model ${model} gave an answer without words.`, {
        fix: 'If it thinks before it answers, raise maxOutputTokens.',
      });
    } catch (error) {
      const waitMs = TierlineError.is(error) ? error.facts.retryAfterMs : undefined;
      if (typeof waitMs !== 'number' || waitMs > LONGEST_WAIT_MS || waits === MOST_WAITS) throw error;
      await pause(waitMs, signal);
      return this.ask(lane, question, waits + 1);
    }
  }
}
