import { ERASED_TEXT, type Erasure } from '../log/erasure.ts';
import { parseId } from '../log/ids.ts';
import { isInstruction } from '../log/item.ts';
import { messageText } from '../log/message-text.ts';
import { parseStored } from '../log/state.ts';
import {
  blankLinePiece,
  fromRuns,
  type LinePiece,
  type LineRef,
  type PackRecord,
  type StoredSetup,
  showsErased,
} from '../packing/pack-codec.ts';
import type { StoredRecall } from '../recall/recall.ts';
import type { Transaction } from '../session/transaction.ts';
import type { Doomed, Findings } from './findings.ts';
import type { PieceUses } from './piece-uses.ts';

/** Shorter than this, a passage may match by chance. */
const LEAST_COPY_CHARS = 8;

export interface Traces {
  /** All of this session's, the new ones included. */
  readonly erasures: readonly Erasure[];
  isErasedBoundary(seq: number): boolean;
  readonly findings: Findings;
}

interface Line {
  readonly piece: number;
  readonly isSummary: boolean;
  readonly isErased: boolean;
  readonly isInstruction: boolean;
}

/** A retriever's hits are stored as it gave them, and may be copies of items or of summaries. */
function holdsCopy({ cites }: StoredRecall, doomed: readonly Doomed[]): boolean {
  return cites.some((cite) => {
    if (typeof cite === 'number' || !('id' in cite)) return false;
    return doomed.some(({ item }) => {
      const text = messageText(item.message);
      const [shorter, longer] = text.length < cite.text.length ? [text, cite.text] : [cite.text, text];
      const isSameText = shorter.length >= LEAST_COPY_CHARS && longer.includes(shorter);
      return (
        isSameText || parseId(cite.id, 'item')?.seq === item.seq || parseId(cite.id, 'summary') !== undefined
      );
    });
  });
}

function blankRecall(recall: StoredRecall): StoredRecall {
  const cites = recall.cites.map((cite) =>
    typeof cite === 'object' && 'id' in cite ? { ...cite, text: ERASED_TEXT } : cite,
  );
  return { ...recall, cites, erased: true };
}

async function traceLine(
  tx: Transaction,
  ref: LineRef,
  pack: number,
  { erasures, findings: { doomed, uses } }: Traces,
): Promise<Line> {
  const [stored, recall] = (await tx.pieces.getAll([ref.piece, ref.recallPiece])) as [
    LinePiece?,
    StoredRecall?,
  ];
  const seqs = ref.seq === 0 ? [] : [0, ...(stored?.others ?? [])].map((distance) => ref.seq + distance);
  const isCopy = recall !== undefined && holdsCopy(recall, doomed);
  if (isCopy) uses.note(tx, ref.recallPiece, true, blankRecall);
  const isErased = isCopy || showsErased(erasures, pack, { seqs, recall });
  const first = isErased ? await tx.items.get(ref.seq) : undefined;
  return {
    piece: ref.piece,
    isSummary: stored?.form === 'summary',
    isErased,
    isInstruction: first !== undefined && isInstruction(first),
  };
}

/** An instruction becomes part of the system prompt, and a history in shorthand is a field like any other. */
async function traceSetup(
  tx: Transaction,
  piece: number,
  telling: readonly Line[],
  uses: PieceUses,
): Promise<void> {
  const { fields, isShorthand } = await tx.pieces.get<StoredSetup>(piece);
  const isErased = telling.some((line) => line.isErased && (isShorthand || line.isInstruction));
  uses.note(tx, piece, isErased, (setup: StoredSetup) => ({ ...setup, fields: [] }));
  for (const [, value] of fields) if (typeof value === 'number') uses.note(tx, value, isErased);
}

/** Notes which pieces a session's own packs use, and for what. It follows their differences, and builds no request. */
export async function tracePacks(tx: Transaction, traces: Traces): Promise<void> {
  const { uses } = traces.findings;
  const [from, to] = traces.findings.unread(tx, 'pack');
  if (from > to) return;
  const [first] = await tx.records.read('pack', [from]);
  const [chainStart] = parseStored<PackRecord>(first?.payload ?? '', `pack ${from}`);
  /** The current pack's summary and erased lines, with their places. */
  let telling: (Line & { readonly place: number })[] = [];
  for await (const { seq, payload } of tx.records.scan('pack', [chainStart, to])) {
    const [, shared, runs, setup, , boundary] = parseStored<PackRecord>(payload, `pack ${seq}`);
    const refs: LineRef[] = [];
    fromRuns(runs, refs);
    telling = telling.filter(({ place }) => place < shared);
    for (const [index, ref] of refs.entries()) {
      const line = await traceLine(tx, ref, seq, traces);
      if (line.isSummary || line.isErased) telling.push({ ...line, place: shared + index });
      if (!line.isSummary) uses.note(tx, line.piece, line.isErased, blankLinePiece);
    }
    for (const { piece, isErased } of telling.filter(({ isSummary }) => isSummary)) {
      uses.note(tx, piece, isErased || traces.isErasedBoundary(boundary), blankLinePiece);
    }
    await traceSetup(tx, setup, telling, uses);
  }
}
