import type { SessionState, Stream } from './state.ts';

/** What a fork reads from its ancestors. Its other streams start empty. */
export const INHERITED_STREAMS = ['piece', 'item', 'boundary', 'memory', 'pack'] as const;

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
