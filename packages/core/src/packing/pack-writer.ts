import { sameJson, sharedLength } from '../json/equal.ts';
import { makeTemplate } from '../json/template.ts';
import type { Format } from '../ports/format.ts';
import { encodeUses } from '../recall/uses.ts';
import { type PackRecord, refOf, type StoredSetup, toLinePiece, toRuns } from './pack-codec.ts';
import { messagePlaces, type PackSources } from './pack-reader.ts';
import type { Rendered } from './render.ts';
import { type Slot, wireOf } from './slot.ts';
import type { Marked, PackFacts, SentLine, StoredPack } from './stored-pack.ts';
import type { View } from './view.ts';

const INLINE_FIELD_CHARS = 200;
/** A chain restarts with a full list, and runs long enough for that list to cost each pack only a few bytes. */
const MIN_CHAIN_LENGTH = 32;
const NUMBERS_PER_PACK = 4;

export interface NewPack {
  readonly facts: PackFacts;
  readonly view: View;
  readonly format: Format;
  readonly rendered: Rendered;
  readonly priorTokens: number;
}

const sentLines = new WeakMap<Slot, SentLine>();

async function toSentLines({ view, format, facts }: NewPack, { pieces }: PackSources): Promise<SentLine[]> {
  const slots = view.absorbed.concat(view.slots);
  const lines = slots.map((slot) => sentLines.get(slot));
  const fresh = [];
  for (let index = lines.indexOf(undefined); index >= 0; index = lines.indexOf(undefined, index + 1)) {
    const slot = slots[index] as Slot;
    const wire = index < view.absorbed.length ? [] : wireOf(slot, format);
    fresh.push({ index, slot, wire, stored: toLinePiece(slot, wire, facts.boundary) });
  }
  const seqs = await pieces.putAll(fresh.flatMap(({ stored }) => stored ?? []));
  let next = 0;
  for (const { index, slot, wire, stored } of fresh) {
    const { items, form, measure, repairs, hostForm, passing, recall } = slot;
    const piece = stored ? (seqs[next++] as number) : 0;
    const recallPiece = recall ? await pieces.put(recall.stored) : 0;
    const line = { items, form, measure, repairs, hostForm, passing, recall, wire, piece, recallPiece };
    sentLines.set(slot, line);
    lines[index] = line;
  }
  return lines as SentLine[];
}

async function putSetup(
  { facts, rendered }: NewPack,
  { pieces }: PackSources,
  last: StoredPack | undefined,
): Promise<number> {
  if (last && sameJson(last.fields, rendered.fields) && sameJson(last.setup, facts.setup))
    return last.setupPiece;
  const fields: [string, string | number][] = [];
  for (const [name, json] of rendered.fields) {
    fields.push([name, json.length <= INLINE_FIELD_CHARS ? json : await pieces.put(JSON.parse(json))]);
  }
  return pieces.put({ ...facts.setup, fields } satisfies StoredSetup);
}

function marksOf(marked: readonly Marked[]): unknown[] {
  return marked.map(({ index, message }) => [index, message]);
}

function sameLine(first: SentLine, second: SentLine): boolean {
  if (first.isErased) return false;
  return first === second || sameJson(refOf(first), refOf(second));
}

/** Stores a pack as its difference from `last`. With `reuse`, an identical request gives `last` itself. */
export async function writePack(
  pack: NewPack,
  sources: PackSources,
  last: StoredPack | undefined,
  reuse: boolean,
): Promise<StoredPack> {
  const { facts, rendered, priorTokens } = pack;
  const { records, pieces } = sources;
  const lines = await toSentLines(pack, sources);
  const setupPiece = await putSetup(pack, sources, last);
  const marked = messagePlaces(lines, rendered.marked).map(({ line, plain }, at) => {
    const index = rendered.marked[at] as number;
    return { index, line, plain, message: rendered.history[index] };
  });
  const shared = last ? sharedLength(last.lines, lines, sameLine) : 0;

  const isRepeat =
    last?.setupPiece === setupPiece &&
    last.boundary?.seq === facts.boundary?.seq &&
    last.tokens === facts.tokens &&
    shared === Math.max(lines.length, last.lines.length) &&
    sameJson(marksOf(last.marked), marksOf(marked));
  if (reuse && isRepeat) return last;

  const seq = records.count('pack') + 1;
  const continues =
    last &&
    shared > 0 &&
    seq - last.chain.start < Math.max(MIN_CHAIN_LENGTH, last.chain.numbers / NUMBERS_PER_PACK);
  const runs = toRuns(lines.slice(continues ? shared : 0).map(refOf));
  const chain = continues ? last.chain : { start: seq, numbers: runs.length };
  const markPieces = await pieces.putAll(marked.map(({ message, plain }) => makeTemplate(message, [plain])));
  const record: PackRecord = [
    chain.start,
    continues ? shared : 0,
    runs,
    setupPiece,
    facts.head?.seq ?? 0,
    facts.boundary?.seq ?? 0,
    facts.createdAt,
    facts.tokens,
    facts.frameTokens,
    priorTokens,
    marked.flatMap(({ index }, at) => [index, markPieces[at] as number]),
    facts.prefixBreak ?? 0,
    facts.repairs.length > 0 ? await pieces.put(facts.repairs) : 0,
  ];
  const uses = encodeUses(continues ? last.uses : [], facts.uses);
  if (uses) record.push(uses);
  while (record.at(-1) === 0) record.pop();
  records.add('pack', JSON.stringify(record));
  return { ...facts, seq, lines, marked, fields: rendered.fields, priorTokens, setupPiece, chain };
}
