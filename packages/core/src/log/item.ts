import type { Usage } from '../ports/format.ts';
import type { Message } from '../ports/message.ts';
import type { Tokenizer } from '../ports/tokenizer.ts';
import { type Measure, measureMessage } from '../tokens/measure.ts';
import { createMeter } from '../tokens/meter.ts';
import { carriesToolMedia } from './units.ts';

export interface ReplyFacts {
  /** The pack that it answers, or 0. */
  readonly pack: number;
  readonly usage?: Usage | undefined;
  readonly partial?: boolean | undefined;
  readonly truncated?: boolean | undefined;
}

/** A validated message that is not in the log yet. */
export interface Entry {
  /** '' for `append`. */
  readonly format: string;
  /** The message as it was given. Never changed, and never handed out. */
  readonly raw: unknown;
  readonly message: Message;
  readonly createdAt?: number | undefined;
  readonly reply?: ReplyFacts | undefined;
  /** For a recorded reply: the model that was asked. */
  readonly model?: string | undefined;
  /** Whose reasoning it holds, where that is known and matters. */
  readonly signer?: string | undefined;
  /** For a placeholder: the marks of what was erased. */
  readonly erased?: readonly string[] | undefined;
}

/**
 * A logged message. It knows enough about its branch to answer questions without a walk.
 * Along a branch `seq` rises, and a run is a stretch in which it rises by one.
 */
export interface Item extends Entry {
  readonly seq: number;
  /** The first item of its run. */
  readonly run: number;
  /** The parent of that first item, or 0. */
  readonly base: number;
  /** These four describe the branch up to and including this item. */
  readonly depth: number;
  readonly turn: number;
  readonly latestRequest: number;
  readonly totalTokens: number;
  readonly createdAt: number;
  readonly measure: Measure;
}

const neutralMeter = createMeter({ model: undefined, format: '', calibration: undefined, budget: 0 });

/** A size that assumes no model. */
export function neutralTokens(measure: Measure): number {
  return neutralMeter.message(measure);
}

export function parentOf(item: Item): number {
  return item.seq === item.run ? item.base : item.seq - 1;
}

/** Whether a user is speaking, and not merely adding words to tool results. */
export function isRequest({ role, parts }: Message): boolean {
  if (role !== 'user' || parts.some((part) => part.type === 'result')) return false;
  return parts.some((part) => part.type !== 'text' || part.text.trim() !== '');
}

/** A system message from before the conversation began. It belongs to the system prompt. */
export function isInstruction(item: Item): boolean {
  return item.turn === 0 && item.latestRequest === 0 && item.message.role === 'system';
}

export function placeItem(
  entry: Entry,
  place: { readonly seq: number; readonly parent: Item | undefined; readonly now: number },
  tokenizer: Tokenizer,
): Item {
  const { seq, parent, now } = place;
  const { format, raw, message, reply, model, signer, erased } = entry;
  const measure = measureMessage(message, tokenizer);
  const continuesRun = parent?.seq === seq - 1;
  return {
    seq,
    run: continuesRun ? parent.run : seq,
    base: continuesRun ? parent.base : (parent?.seq ?? 0),
    depth: (parent?.depth ?? 0) + 1,
    turn: (parent?.turn ?? 0) + (message.role === 'assistant' ? 1 : 0),
    latestRequest:
      isRequest(message) && !carriesToolMedia(message, parent?.message) ? seq : (parent?.latestRequest ?? 0),
    totalTokens: (parent?.totalTokens ?? 0) + neutralTokens(measure),
    createdAt: entry.createdAt ?? now,
    measure,
    format,
    raw,
    message,
    reply,
    model,
    signer,
    erased,
  };
}
