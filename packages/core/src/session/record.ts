import type { Charge } from '../costs/charge.ts';
import { uncached } from '../costs/price.ts';
import { STATELESS } from '../fit.ts';
import { sameJson } from '../json/equal.ts';
import { type JsonLimits, snapshot } from '../json/snapshot.ts';
import type { ContextItem } from '../log/context-item.ts';
import { notFound, parseId } from '../log/ids.ts';
import { type Entry, type Item, neutralTokens, parentOf } from '../log/item.ts';
import { hasPart } from '../log/units.ts';
import type { StoredPack } from '../packing/stored-pack.ts';
import type { Format, Reply, Usage } from '../ports/format.ts';
import { logEntries, voidReasoning } from './head.ts';
import { learnFromReply } from './learning.ts';
import { onlyOpenPack } from './open-packs.ts';
import { addCharge } from './spending.ts';
import type { Transaction } from './transaction.ts';

/** How many items may have been appended while the model was answering, for its reply to still follow them. */
const MAX_INTERLEAVED = 256;
const MOST_TOKENS = 100_000_000;

/** A reply, copied and validated. */
export interface Arrival extends Reply {
  readonly entry: Entry;
  readonly followers: readonly Entry[];
  readonly format: Format;
}

export interface Placing {
  readonly packId: string | undefined;
  /** The head stays where it is. */
  readonly sibling?: boolean | undefined;
}

export interface Recorded {
  readonly item: ContextItem;
  /** Absent when the reply had been recorded before. */
  readonly charge?: Charge | undefined;
}

/** The rest serves calibration and pricing, and is not kept. */
function counts({ inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens }: Usage): Usage {
  return { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens };
}

/** One impossible figure would spoil the session's and the project's totals for good. */
function isPlausible(usage: Usage): boolean {
  return Object.values(usage).every((count = 0) => count >= 0 && count <= MOST_TOKENS);
}

export function toArrival(format: Format, given: Reply, limits: JsonLimits): Arrival {
  const { usage, ...rest } = given;
  const reply: Reply = usage && isPlausible(usage) ? given : rest;
  const toEntry = (value: unknown, path: string): Entry => {
    const raw = snapshot(value, path, limits, 'invalid_reply');
    const message = format.decode(raw, path);
    return {
      format: format.name,
      raw,
      message,
      reply: message.role === 'assistant' ? { pack: 0 } : undefined,
    };
  };
  const { partial } = reply;
  const facts = {
    pack: 0,
    usage: reply.usage && counts(reply.usage),
    partial,
    truncated: !partial && reply.truncated,
  };
  return {
    ...reply,
    format,
    entry: { ...toEntry(reply.message, 'reply'), reply: facts },
    followers: (reply.following ?? []).map((message, index) => toEntry(message, `reply.following[${index}]`)),
  };
}

export function packSeq({ ref, state }: Transaction, id: unknown): number {
  const parsed = parseId(id, 'pack');
  if (parsed?.key !== ref.key || parsed.seq > state.counts.pack)
    throw notFound('pack', id, 'in this session');
  return parsed.seq;
}

/** With no pack open, a reply that comes right after another is a repeat of it, or a second answer. */
async function packFor(
  tx: Transaction,
  arrival: Arrival,
  id: string | undefined,
): Promise<StoredPack | undefined> {
  if (id === STATELESS) return undefined;
  if (id !== undefined) return tx.packs.get(packSeq(tx, id));
  const open = onlyOpenPack(tx, arrival.model) || (tx.state.abandonedPack ?? 0);
  if (open > 0) return tx.packs.get(open);
  const last = await tx.packs.last();
  return last?.head && (await tx.items.isOnBranch(last.head.seq, tx.state.head)) ? last : undefined;
}

function isSameReply({ format, entry }: Pick<Arrival, 'format' | 'entry'>, item: Item): boolean {
  return item.format === format.name && sameJson(format.canonical(item.raw), format.canonical(entry.raw));
}

/** A stream that broke off has often reported its input, but not its output. */
async function chargeReply(
  tx: Transaction,
  arrival: Arrival,
  item: Item,
  pack?: StoredPack,
): Promise<Charge | undefined> {
  const { format, usage: reported, partial, model: servedBy } = arrival;
  const isReported = reported !== undefined && reported.inputTokens > 0;
  if (!isReported && !pack) return undefined;
  const input = isReported ? reported : uncached(pack?.tokens ?? 0, reported?.outputTokens ?? 0);
  const estimated = !isReported || partial === true;
  const usage = estimated
    ? { ...input, outputTokens: Math.max(input.outputTokens, neutralTokens(item.measure)) }
    : input;
  return addCharge(tx, {
    purpose: 'reply',
    format,
    model: pack?.setup.model,
    servedBy,
    usage,
    estimated,
    pack: pack?.seq,
  });
}

/** Reasoning is void where later requests will not show what its own request did. */
async function noteVoidReasoning(tx: Transaction, item: Item, pack: StoredPack): Promise<void> {
  const { state } = tx;
  const { signature = pack.setup.signature, formatName = item.format } = (await tx.lastPack())?.setup ?? {};
  // A change of format voids everything by itself.
  if (!hasPart(item, 'reasoning') || formatName !== item.format) return;
  const isSamePrefix =
    !pack.setup.isAside &&
    parentOf(item) === (pack.head?.seq ?? 0) &&
    signature === pack.setup.signature &&
    (pack.boundary?.seq ?? 0) === state.boundary;
  if (!isSamePrefix) voidReasoning(state, item.seq);
}

/** Logs what came with a reply behind it, along whatever of that the log already holds. */
async function logFollowers(
  tx: Transaction,
  { format, followers }: Arrival,
  reply: Item,
  isAwaited: boolean,
): Promise<void> {
  const { state, items } = tx;
  if (followers.length === 0) return;
  let [base, known] = [reply.seq, 0];
  for (const entry of followers) {
    const child = await items.findChild(base, (item) => isSameReply({ format, entry }, item));
    if (!child) break;
    [base, known] = [child.seq, known + 1];
  }
  const { model, signer } = reply;
  const rest = followers.slice(known).map((entry) => (entry.reply ? { ...entry, model, signer } : entry));
  const movesHead = state.head === base || (isAwaited && (await items.isOnBranch(reply.seq, state.head)));
  tx.announceItems(await (movesHead ? logEntries(tx, rest, base) : items.add(rest, base, tx.now)));
}

/** Whether a reply belongs to a later turn than the last pack's, such as one that had no request or a stateless one. */
function isForLaterTurn(
  { state }: Transaction,
  arrival: Arrival,
  { pack, head, isKnown }: { pack: StoredPack; head: Item; isKnown: boolean },
): boolean {
  if (pack.seq === state.abandonedPack || head.turn <= (pack.head?.turn ?? 0)) return false;
  if (head.message.role === 'assistant') return !isKnown && isSameReply(arrival, head);
  // A new request may well get the same words as the one before it.
  return !isKnown || state.lastBatch !== undefined;
}

/** Logs a reply behind the request that it answers. The head follows, unless the conversation has moved on. */
export async function record(
  tx: Transaction,
  arrival: Arrival,
  { packId, sibling = false }: Placing,
): Promise<Recorded> {
  const { state, items } = tx;
  const pack = await packFor(tx, arrival, packId);
  const head = await items.get(state.head);
  const asked = pack
    ? pack.head
    : head?.reply && isSameReply(arrival, head)
      ? await items.get(parentOf(head))
      : head;
  const base = asked?.seq ?? 0;
  const isNear =
    (head?.depth ?? 0) - (asked?.depth ?? 0) <= MAX_INTERLEAVED && (await items.isOnBranch(base, state.head));
  const since = isNear ? await items.branchItems(state.head, base) : [];
  const firstReply = since.find(({ message }) => message.role === 'assistant');
  const isOpen = state.open.some(({ seq }) => seq === pack?.seq);
  if (pack && isOpen) {
    state.open = state.open.filter(({ seq }) => seq !== pack.seq);
    learnFromReply(state, pack, arrival.usage?.requestTokens);
  }

  // Two models that say the same have still given an answer each.
  const model = pack?.setup.model;
  const isSame = (item: Item): boolean =>
    isSameReply(arrival, item) && (!isOpen || !item.reply || item.model === model);
  const known =
    since.find((item) => (item === firstReply || item.reply?.pack === pack?.seq) && isSame(item)) ??
    (await items.findChild(base, isSame));
  const isGuess = packId === undefined && !isOpen;
  if (isGuess && pack && head && isForLaterTurn(tx, arrival, { pack, head, isKnown: known !== undefined }))
    return record(tx, arrival, { packId: STATELESS, sibling });
  if (known) {
    // A regeneration can give the same reply again.
    if (isOpen && state.head === base && !sibling) await logEntries(tx, [], known.seq);
    await logFollowers(tx, arrival, known, isOpen && state.head === known.seq);
    const charge = isOpen ? await chargeReply(tx, arrival, known, pack) : undefined;
    return { item: tx.describe([known])[0] as ContextItem, charge };
  }

  const reply = { ...arrival.entry.reply, pack: pack?.seq ?? 0 };
  const entry = { ...arrival.entry, reply, model, signer: pack?.setup.rules.signer };
  const replacesReply = since.length === 1 && firstReply?.reply !== undefined;
  const movesHead = isNear && !sibling && (!firstReply || replacesReply);
  const added = await (movesHead
    ? logEntries(tx, [entry], replacesReply ? base : state.head)
    : items.add([entry], base, tx.now));
  const [item] = tx.announceItems(added) as [ContextItem];
  await logFollowers(tx, arrival, added[0] as Item, true);
  if (pack) await noteVoidReasoning(tx, added[0] as Item, pack);
  return { item, charge: await chargeReply(tx, arrival, added[0] as Item, pack) };
}
