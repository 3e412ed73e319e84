import type { Pack, Session } from '@tierline/core';
import { type AnthropicWire, anthropicMessages } from '@tierline/providers/anthropic';
import { Random } from '../../../packages/cli/src/sample/random.ts';

export const MODEL = 'claude-sonnet-4-5';
/** Small enough that 1,000 items overflow it too, so that both sizes work on windows that are alike. */
export const BUDGET = 32_000;

/** Sentences in a message. Eleven come to about 140 o200k tokens. */
export const LENGTHS = { short: 1, medium: 11 } as const;

const SUBJECTS = [
  'The importer',
  'Our nightly job',
  'That query',
  'The new cache',
  'A second worker',
  'The report',
] as const;
const VERBS = ['skips', 'rewrites', 'depends on', 'slows down', 'checks', 'duplicates', 'waits for'] as const;
const THINGS = ['order', 'account', 'ticket', 'batch', 'region', 'payment', 'upload', 'profile'] as const;
const ENDINGS = [
  'when the queue is full',
  'after each restart',
  'only on the replica',
  'unless it is cached',
  'for large customers',
] as const;

export function replyOf(content: readonly object[], usage: object): AnthropicWire['reply'] {
  const reply = { type: 'message', role: 'assistant', model: MODEL, content, stop_reason: 'end_turn', usage };
  return reply as AnthropicWire['reply'];
}

/** A synthetic chat in which no two messages are equal and new identifiers keep appearing. */
export class SyntheticChat {
  readonly #random: Random;
  readonly #sentences: number;
  readonly #recall: boolean;

  constructor(sentences: number, { recall = true, seed = 7 }: { recall?: boolean; seed?: number } = {}) {
    this.#random = new Random(seed);
    this.#sentences = sentences;
    this.#recall = recall;
  }

  text(): string {
    const random = this.#random;
    const sentence = (_: unknown, index: number): string => {
      const thing = `${random.pick(THINGS)}${index === 0 ? '_' : ' '}${random.between(1000, 999_999)}`;
      return `${random.pick(SUBJECTS)} ${random.pick(VERBS)} ${thing} ${random.pick(ENDINGS)}.`;
    };
    return Array.from({ length: this.#sentences }, sentence).join(' ');
  }

  /** Logs two items: a request with `history: 'new'`, and its reply with usage. */
  async turn(session: Session): Promise<{ readonly pack: Pack; readonly ms: number }> {
    const request = {
      model: MODEL,
      max_tokens: 1024,
      messages: [{ role: 'user' as const, content: this.text() }],
    };
    const content = [{ type: 'text', text: this.text() }];
    const start = performance.now();
    const { pack } = await session.prepare(anthropicMessages, request, {
      history: 'new',
      recall: this.#recall,
    });
    const usage = { input_tokens: pack.tokens, output_tokens: 16 * this.#sentences };
    await session.record(anthropicMessages, replyOf(content, usage));
    return { pack, ms: performance.now() - start };
  }

  /** Logs this many items turn by turn, with a pack for every turn. */
  async fill(session: Session, items: number): Promise<void> {
    for (let logged = 0; logged < items; logged += 2) await this.turn(session);
  }
}
