import { type NewRecord, TierlineError } from '@tierline/core';
import type { IndexedPassage, PostingRange } from './dialect.ts';

const passagesPerRecord = 1024;
const seqLimit = 2 ** 26;

/** The postings of these records, as far as they are safe integers. */
export function postingsOf(from: number, to: number): PostingRange {
  const safe = (posting: number): number => Math.min(posting, Number.MAX_SAFE_INTEGER);
  return [safe(from * passagesPerRecord), safe((to + 1) * passagesPerRecord - 1)];
}

/** The part of the range that a term index can hold, if any. */
export function indexable([from, to]: PostingRange): PostingRange | undefined {
  const part = [Math.max(from, 0), Math.min(to, seqLimit * passagesPerRecord - 1)] as const;
  return part[0] <= part[1] ? part : undefined;
}

/** Whether the postings of this record fit a term index. */
function canHaveTerms(seq: number): boolean {
  return seq >= 0 && seq < seqLimit;
}

/** The passages that have terms, ascending. Refuses those whose postings would belong to something else. */
export function indexedPassages(key: string, records: readonly NewRecord[]): IndexedPassage[] {
  const indexed: IndexedPassage[] = [];
  for (const { stream, seq, passages } of records) {
    if (!passages?.length) continue;
    if (!canHaveTerms(seq) || passages.length > passagesPerRecord) {
      throw new TierlineError(
        'store_failed',
        `Stream ${JSON.stringify(stream)} cannot index record ${seq}.`,
        {
          fix: 'Give at most 1,024 passages, in a record numbered under 2^26.',
          facts: { key, stream, seq },
        },
      );
    }
    const [first] = postingsOf(seq, seq);
    for (const [passage, terms] of passages.entries()) {
      if (terms.length > 0) indexed.push({ posting: first + passage, terms });
    }
  }
  return indexed.sort((a, b) => a.posting - b.posting);
}
