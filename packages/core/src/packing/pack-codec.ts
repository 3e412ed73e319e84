import { type Boundary, shownTexts } from '../compaction/boundary.ts';
import { sameJson } from '../json/equal.ts';
import { fillTemplate, makeTemplate, type Template } from '../json/template.ts';
import { type Erasure, wasErasedSince } from '../log/erasure.ts';
import { damaged } from '../log/state.ts';
import { citedItems, type StoredRecall } from '../recall/recall.ts';
import type { Measure } from '../tokens/measure.ts';
import type { Form, PrefixBreak } from './pack.ts';
import type { Placed } from './slot.ts';
import { ERASED_MESSAGE, type SentLine, type Setup } from './stored-pack.ts';

/** A pack as the difference from the one before it. Numbers name records, and 0 means none. */
export type PackRecord = [
  chainStart: number,
  /** How many lines of the previous pack it begins with. */
  sharedLines: number,
  /**
   * The other lines, three numbers a run: the first item, how many follow on, and their piece. A line with a recall
   * is a run by itself, and has that recall's piece, negated, for its count.
   */
  runs: number[],
  setup: number,
  head: number,
  boundary: number,
  createdAt: number,
  tokens: number,
  frameTokens: number,
  priorTokens: number,
  /** Two numbers each: a message's index, and the piece that marks it. */
  marks: number[],
  prefixBreak?: PrefixBreak | 0,
  repairs?: number,
  /** As `encodeUses` gives them. */
  uses?: readonly number[],
];

/** A long field of the request is a piece of its own, which outlasts changes to the others. */
export type StoredSetup = Setup & {
  readonly fields: readonly (readonly [name: string, jsonOrPiece: string | number])[];
};

/** How a line is made from its first item. Items of the same build share one. */
export interface LinePiece extends Pick<Placed, 'passing'> {
  readonly form: Form;
  readonly wire: Template;
  /** True when the host's form is what was sent. */
  readonly hostForm?: true | Template;
  /** The other items, as distances from the first. */
  readonly others?: readonly number[] | undefined;
  /** Without its recall, and absent when that is the item's own. */
  readonly measure?: Measure | undefined;
  readonly repairs?: readonly string[] | undefined;
}

export interface LineRef {
  readonly seq: number;
  readonly piece: number;
  readonly recallPiece: number;
}

export function refOf({ items, piece, recallPiece }: SentLine): LineRef {
  return { seq: items[0]?.seq ?? 0, piece, recallPiece };
}

export function toRuns(refs: readonly LineRef[]): number[] {
  const runs: [first: number, count: number, piece: number][] = [];
  for (const { seq, piece, recallPiece } of refs) {
    const last = runs.at(-1);
    if (recallPiece > 0) runs.push([seq, -recallPiece, piece]);
    else if (last && last[1] > 0 && last[2] === piece && last[0] + last[1] === seq) last[1]++;
    else runs.push([seq, 1, piece]);
  }
  return runs.flat();
}

export function fromRuns(runs: readonly number[], refs: LineRef[]): void {
  for (let at = 0; at < runs.length; at += 3) {
    const [first = 0, count = 0, piece = 0] = runs.slice(at, at + 3);
    if (count < 0) refs.push({ seq: first, piece, recallPiece: -count });
    for (let offset = 0; offset < count; offset++) refs.push({ seq: first + offset, piece, recallPiece: 0 });
  }
}

/** What a line borrows its text from. */
export interface LineSources extends Pick<Placed, 'items' | 'recall'> {
  readonly boundary: Boundary | undefined;
}

function sourcesOf(form: Form, { items, recall, boundary }: LineSources): unknown[] {
  const shown = form === 'summary' && boundary ? shownTexts(boundary) : undefined;
  const own = shown ? [shown.summary, shown.ledger] : items.map(({ raw }) => raw);
  return recall ? [...own, recall.text] : own;
}

function withText(measure: Measure, tokens: number): Measure {
  if (tokens === 0) return measure;
  return typeof measure === 'number' ? measure + tokens : measure.with(0, (measure[0] ?? 0) + tokens);
}

/** Undefined for a line that is just its item's own JSON. */
export function toLinePiece(
  line: Placed,
  wire: readonly unknown[],
  boundary: Boundary | undefined,
): LinePiece | undefined {
  const { items, form, repairs, hostForm, passing, recall } = line;
  const [first, ...others] = items;
  if (first && repairs.length === 0 && wire.length === 1 && wire[0] === first.raw) return undefined;
  const sources = sourcesOf(form, { items, recall, boundary });
  const measure = withText(line.measure, -(recall?.stored.tokens ?? 0));
  return {
    form,
    wire: makeTemplate(wire, sources),
    others: others.length > 0 ? others.map(({ seq }) => seq - (first?.seq ?? 0)) : undefined,
    measure: sameJson(measure, first?.measure) ? undefined : measure,
    repairs: repairs.length > 0 ? repairs : undefined,
    hostForm: hostForm && (hostForm === wire[0] || makeTemplate(hostForm, sources)),
    passing,
  };
}

/** What is left of a line that only erased requests held: its shape, and as many empty messages. */
export function blankLinePiece({ wire, hostForm: _, ...piece }: LinePiece): LinePiece {
  return { ...piece, wire: makeTemplate(new Array(messagesIn(wire)).fill(null), []) };
}

const messagesIn = (wire: Template): number => (wire as unknown[]).length - 1;

/** Whether a line of this pack showed an item that has been erased since, itself or through recall. */
export function showsErased(
  erasures: readonly Erasure[],
  pack: number,
  { seqs, recall }: { seqs: readonly number[]; recall: StoredRecall | undefined },
): boolean {
  if (erasures.length === 0) return false;
  const shown = recall ? seqs.concat(citedItems(recall)) : seqs;
  return recall?.erased === true || shown.some((seq) => wasErasedSince(erasures, seq, pack));
}

export function asErased(line: SentLine): SentLine {
  return { ...line, isErased: true, hostForm: undefined, wire: line.wire.map(() => ERASED_MESSAGE) };
}

export function toSentLine(
  { piece, recallPiece }: LineRef,
  stored: LinePiece | undefined,
  given: LineSources,
): SentLine {
  const { items, recall } = given;
  const own = items[0]?.measure ?? 0;
  if (!stored)
    return { items, piece, recallPiece, form: 'verbatim', measure: own, repairs: [], wire: [items[0]?.raw] };
  const { form, repairs = [], passing } = stored;
  const measure = withText(stored.measure ?? own, recall?.stored.tokens ?? 0);
  const sources = sourcesOf(form, given);
  const wire = fillTemplate(stored.wire, sources);
  if (!Array.isArray(wire)) throw damaged(`piece ${piece}`);
  const hostForm = stored.hostForm === true ? wire[0] : fillTemplate(stored.hostForm, sources);
  return { items, piece, recallPiece, form, measure, repairs, hostForm, passing, recall, wire };
}
