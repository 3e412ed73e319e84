import { fillTemplate, makeTemplate, type Template } from '../json/template.ts';
import type { Usage } from '../ports/format.ts';
import type { Message } from '../ports/message.ts';
import type { Tokenizer } from '../ports/tokenizer.ts';
import { type Measure, measureMessage } from '../tokens/measure.ts';
import { placeholderEntry } from './erasure.ts';
import { type Entry, type Item, parentOf, type ReplyFacts } from './item.ts';

/** What items of one build have in common, stored once. With it an item reads without its format. */
export interface Shape {
  readonly format: string;
  readonly tokenizer: string;
  readonly model?: string | undefined;
  readonly signer?: string | undefined;
  /** The neutral message, as links into the raw one. */
  readonly message: Template;
}

type StoredUsage = [input: number, output: number, cacheRead: number, cacheWrite: number];
/** Whole, partial or truncated. */
type Ending = 0 | 1 | 2;
type StoredReply = [pack: number, ending: Ending, usage?: StoredUsage];

/** An erased item has no shape, which a fork might not see. This takes the place of its raw message. */
type StoredPlaceholder = [message: Message, marks: readonly string[]];

export type StoredItem = [
  shape: number,
  run: number,
  base: number,
  depth: number,
  turn: number,
  latestRequest: number,
  totalTokens: number,
  createdAt: number,
  measure: Measure,
  raw: unknown,
  reply?: StoredReply,
];

export function shapeOf({ format, message, raw, model, signer }: Entry, tokenizer: Tokenizer): Shape {
  return { format, tokenizer: tokenizer.name, model, signer, message: makeTemplate(message, [raw]) };
}

function encodeReply({ pack, partial, truncated, usage }: ReplyFacts): StoredReply {
  const ending = partial ? 1 : truncated ? 2 : 0;
  if (!usage) return [pack, ending];
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = usage;
  return [pack, ending, [inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens]];
}

function decodeUsage([inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens]: StoredUsage): Usage {
  return { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens };
}

/** The first field of a stored item, without parsing the rest. 0 for an erased one. */
export function shapeIn(payload: string): number {
  return Number.parseInt(payload.slice(1), 10);
}

/** A child that directly follows its parent is found by its number; only the others need a tag. */
export function tagOf(item: Item): string | undefined {
  return parentOf(item) === item.seq - 1 ? undefined : String(parentOf(item));
}

export function encodeItem(item: Item, shape: number): string {
  const { run, base, depth, turn, latestRequest, totalTokens, createdAt, measure, reply, erased } = item;
  const raw = erased ? ([item.message, erased] satisfies StoredPlaceholder) : item.raw;
  const stored: StoredItem = [
    shape,
    run,
    base,
    depth,
    turn,
    latestRequest,
    totalTokens,
    createdAt,
    measure,
    raw,
  ];
  if (reply) stored.push(encodeReply(reply));
  return JSON.stringify(stored);
}

function entryOf(raw: unknown, shape: Shape | undefined): Entry {
  if (!shape) return placeholderEntry(...(raw as StoredPlaceholder));
  const { format, model, signer } = shape;
  return { format, model, signer, raw, message: fillTemplate(shape.message, [raw]) as Message };
}

export function decodeItem(
  seq: number,
  stored: StoredItem,
  shape: Shape | undefined,
  tokenizer: Tokenizer,
): Item {
  const [, run, base, depth, turn, latestRequest, totalTokens, createdAt, measure, given, reply] = stored;
  const { format, model, signer, raw, message, erased } = entryOf(given, shape);
  return {
    seq,
    run,
    base,
    depth,
    turn,
    latestRequest,
    totalTokens,
    createdAt,
    measure: shape?.tokenizer === tokenizer.name ? measure : measureMessage(message, tokenizer),
    format,
    model,
    signer,
    erased,
    raw,
    message,
    reply: reply && {
      pack: reply[0],
      partial: reply[1] === 1,
      truncated: reply[1] === 2,
      usage: reply[2] && decodeUsage(reply[2]),
    },
  };
}
