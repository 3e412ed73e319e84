import type { Boundary } from '../compaction/boundary.ts';
import { fillTemplate } from '../json/template.ts';
import type { Item } from '../log/item.ts';
import type { ItemLog } from '../log/item-log.ts';
import type { Pieces } from '../log/pieces.ts';
import { seqsIn } from '../log/ranges.ts';
import type { RecordCache } from '../log/record-cache.ts';
import type { Records } from '../log/records.ts';
import { parseStored, type SessionState } from '../log/state.ts';
import type { Recall } from '../recall/recall.ts';
import { decodeUses, type Uses } from '../recall/uses.ts';
import {
  asErased,
  fromRuns,
  type LinePiece,
  type LineRef,
  type PackRecord,
  type StoredSetup,
  showsErased,
  toSentLine,
} from './pack-codec.ts';
import type { Marked, SentLine, StoredPack } from './stored-pack.ts';

/** What a line takes in memory, roughly. Its text is counted with the items. */
const LINE_BYTES = 150;

export interface PackSources {
  readonly state: SessionState;
  readonly records: Records;
  readonly pieces: Pieces;
  readonly items: ItemLog;
  boundary(seq: number): Promise<Boundary | undefined>;
  recall(piece: number): Promise<Recall>;
}

/** For each message of a request, its line and its unmarked self. */
export function messagePlaces(
  lines: readonly SentLine[],
  indexes: readonly number[],
): { line: SentLine; plain: unknown }[] {
  const places: { line: SentLine; plain: unknown }[] = [];
  let start = 0;
  for (const line of lines) {
    for (
      let next = indexes[places.length];
      next !== undefined && next < start + line.wire.length;
      next = indexes[places.length]
    ) {
      places.push({ line, plain: line.wire[next - start] });
    }
    start += line.wire.length;
  }
  return places;
}

export class PackReader {
  constructor(
    private readonly sources: PackSources,
    private readonly cache: RecordCache<number, StoredPack>,
  ) {}

  last(): Promise<StoredPack | undefined> {
    return this.get(this.sources.records.count('pack'));
  }

  /** Undefined for 0. */
  async get(seq: number): Promise<StoredPack | undefined> {
    if (seq <= 0) return undefined;
    return this.cache.get(seq) ?? this.remember(await this.read(seq));
  }

  remember(pack: StoredPack): StoredPack {
    this.cache.set(pack.seq, pack, pack.lines.length * LINE_BYTES);
    return pack;
  }

  private async readRecords(from: number, to: number): Promise<PackRecord[]> {
    const records = await this.sources.records.read('pack', seqsIn([[from, to]]));
    return records.map(({ seq, payload }) => parseStored<PackRecord>(payload, `pack ${seq}`));
  }

  private async read(seq: number): Promise<StoredPack> {
    const { pieces, items } = this.sources;
    const [record] = (await this.readRecords(seq, seq)) as [PackRecord];
    const [
      start,
      ,
      ,
      setupPiece,
      headSeq,
      boundarySeq,
      createdAt,
      tokens,
      frameTokens,
      priorTokens,
      marks,
      prefixBreak,
      repairs,
    ] = record;
    const chain = [...(await this.readRecords(start, seq - 1)), record];
    const refs: LineRef[] = [];
    let uses: Uses = [];
    for (const link of chain) {
      const [, shared, runs] = link;
      uses = decodeUses(uses, link[13]);
      refs.length = shared;
      fromRuns(runs, refs);
    }

    const boundary = await this.sources.boundary(boundarySeq);
    const { erased = [] } = this.sources.state;
    const isErased = ({ form, items, recall }: SentLine): boolean =>
      (form === 'summary' && boundary?.erased) ||
      showsErased(erased, seq, { seqs: items.map((item) => item.seq), recall: recall?.stored });
    const lines = (await this.readLines(refs, boundary)).map((line) =>
      isErased(line) ? asErased(line) : line,
    );
    const { fields, ...setup } = await pieces.get<StoredSetup>(setupPiece);
    const head = await items.get(headSeq);
    return {
      seq,
      setup,
      setupPiece,
      lines,
      boundary,
      head,
      request: await items.get(head?.latestRequest ?? 0),
      uses,
      createdAt,
      tokens,
      frameTokens,
      priorTokens,
      marked: await this.readMarks(marks, lines),
      fields: await Promise.all(
        fields.map(
          async ([name, json]) =>
            [name, typeof json === 'string' ? json : JSON.stringify(await pieces.get(json))] as const,
        ),
      ),
      repairs: repairs ? await pieces.get<string[]>(repairs) : [],
      prefixBreak: prefixBreak || undefined,
      chain: { start, numbers: chain[0]?.[2].length ?? 0 },
    };
  }

  private async readLines(refs: readonly LineRef[], boundary: Boundary | undefined): Promise<SentLine[]> {
    const pieceSeqs = refs.map(({ piece }) => piece).filter(Boolean);
    const values = await this.sources.pieces.getAll<LinePiece>(pieceSeqs);
    const pieces = new Map(pieceSeqs.map((piece, index) => [piece, values[index]]));
    const seqs = refs.map(({ seq, piece }) =>
      seq === 0 ? [] : [0, ...(pieces.get(piece)?.others ?? [])].map((distance) => seq + distance),
    );
    const items = new Map((await this.sources.items.getAll(seqs.flat())).map((item) => [item.seq, item]));
    const recalls = new Map<number, Recall>();
    for (const { recallPiece } of refs)
      if (recallPiece > 0) recalls.set(recallPiece, await this.sources.recall(recallPiece));
    return refs.map((ref, index) =>
      toSentLine(ref, pieces.get(ref.piece), {
        items: (seqs[index] ?? []).map((seq) => items.get(seq) as Item),
        recall: recalls.get(ref.recallPiece),
        boundary,
      }),
    );
  }

  private async readMarks(marks: readonly number[], lines: readonly SentLine[]): Promise<Marked[]> {
    const indexes = marks.filter((_, at) => at % 2 === 0);
    const templates = await this.sources.pieces.getAll(marks.filter((_, at) => at % 2 === 1));
    return messagePlaces(lines, indexes).map(({ line, plain }, at) => ({
      index: indexes[at] as number,
      line,
      message: fillTemplate(templates[at], [plain]),
    }));
  }
}
