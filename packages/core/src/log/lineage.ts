import type { Counts, SessionState, Stream } from './state.ts';

/** What a fork reads from its ancestors. Its other streams start empty. */
export const INHERITED_STREAMS = ['piece', 'item', 'boundary', 'memory', 'pack'] as const;

export interface Ancestor {
  readonly key: string;
  /** How many items it had when the next in line left it. A carried summary may tell of any of them. */
  readonly items: number;
  /** Where it stood, when the next in line was made from its task. */
  readonly task?: { readonly head: number; readonly boundary: number } | undefined;
  /** How much of each stream is inherited from it, under the same numbers. */
  readonly counts: Partial<Counts>;
  /** Those records are read from it. Otherwise an import has copied them. */
  readonly isShared: boolean;
}

/** A stretch of a session's stream, and the session that stores it. */
export interface Segment {
  readonly key: string;
  readonly from: number;
  readonly to: number;
}

/** Ascending. The last is the session's own, and alone may be empty. */
export function segmentsOf(
  key: string,
  { ancestors = [], counts }: Pick<SessionState, 'ancestors' | 'counts'>,
  stream: Stream,
): Segment[] {
  const segments: Segment[] = [];
  let from = 1;
  for (const ancestor of ancestors) {
    const to = ancestor.isShared ? (ancestor.counts[stream] ?? 0) : 0;
    if (to < from) continue;
    segments.push({ key: ancestor.key, from, to });
    from = to + 1;
  }
  return [...segments, { key, from, to: counts[stream] }];
}

/** The key under which a record first had an id. */
export function originOf(key: string, { ancestors }: SessionState, stream: Stream, seq: number): string {
  return ancestors?.find(({ counts }) => seq <= (counts[stream] ?? 0))?.key ?? key;
}

/** Whether an id that was made under `key` names the same record here. */
export function inherits({ ancestors }: SessionState, key: string, stream: Stream, seq: number): boolean {
  return (
    ancestors?.some((ancestor) => ancestor.key === key && seq <= (ancestor.counts[stream] ?? 0)) === true
  );
}
