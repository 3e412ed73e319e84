import { isClipped } from '../compaction/clip.ts';
import { isStub } from '../compaction/stub.ts';
import { partText } from '../log/message-text.ts';
import type { Message } from '../ports/message.ts';
import { hasItemLabel, hasSummaryLabel } from '../search/excerpt.ts';
import { holdsQuote } from '../text/quote.ts';
import type { Atom } from './marks.ts';

// Tierline repeats items in words of its own, which no mark matches.

const RETELLING_QUOTES = ['summary', 'recall', 'tool_output', 'your_last_step', 'system_note'];

/** A piece of an old fitted request. Whatever it stood for is in the log, or was erased. */
export function isFromRequest(atom: Atom): boolean {
  const text = partText(atom);
  // What one of our tools has just found is news.
  if (holdsQuote(text, 'found')) return false;
  return RETELLING_QUOTES.some((kind) => holdsQuote(text, kind)) || isStub(text) || isClipped(text);
}

/** The results of Tierline's tools that show one of these items, or a summary, which may hold any. */
export function quotingResults({ parts }: Message, seqs: readonly number[]): Atom[] {
  return parts.flatMap((part) => {
    if (seqs.length === 0 || part.type !== 'result' || !part.name?.startsWith('tierline_')) return [];
    const text = partText(part);
    return hasSummaryLabel(text) || seqs.some((seq) => hasItemLabel(text, seq)) ? part.content : [];
  });
}
