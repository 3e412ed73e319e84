import { mapBlocks } from '../shared/content.ts';
import { type Fields, fieldsOf, isAbsent, patched } from '../shared/json.ts';
import { mapNested, mayHoldMarker } from './blocks.ts';

/** The prompt in cache order: the tools, the system prompt, then the content of each message. */
export type Rows = unknown[];

export const toolsRow = 0;
export const systemRow = 1;
export const firstMessageRow = 2;

export interface Position {
  readonly row: number;
  readonly block: number;
}

export interface Marker extends Position {
  readonly control: unknown;
}

export function lastsAnHour(control: unknown): boolean {
  return fieldsOf(control).ttl === '1h';
}

/** Every marker, in prompt order. A nested one has the position of the outermost block. */
export function findMarkers(rows: Rows): Marker[] {
  const markers: Marker[] = [];
  rows.forEach((content, row) => {
    if (!Array.isArray(content) || !content.some(mayHoldMarker)) return;
    content.forEach((outer, block) => {
      mapNested(fieldsOf(outer), (inner) => {
        if (!isAbsent(inner.cache_control)) markers.push({ row, block, control: inner.cache_control });
        return inner;
      });
    });
  });
  return markers;
}

/** Gives the nth marker the nth control; `undefined` removes it. */
function rewriteMarkers(rows: Rows, controls: readonly unknown[]): Rows {
  let next = 0;
  const rewrite = (block: Fields): Fields =>
    isAbsent(block.cache_control) ? block : patched(block, { cache_control: controls[next++] });
  return rows.map((content) => mapBlocks(content, (block) => mapNested(block, rewrite)));
}

/** Removes `count` markers: those of the oldest messages first, and only then those of tools and system. */
export function dropOldest(rows: Rows, count: number): Rows {
  const markers = findMarkers(rows);
  const inMessages = markers.filter((marker) => marker.row >= firstMessageRow);
  const inFrame = markers.filter((marker) => marker.row < firstMessageRow);
  const dropped = new Set([...inMessages, ...inFrame].slice(0, count));
  return rewriteMarkers(
    rows,
    markers.map((marker) => (dropped.has(marker) ? undefined : marker.control)),
  );
}

/** Gives an hour to each marker that precedes an hour-long one. Returns `rows` itself if all have it. */
export function orderLifetimes(rows: Rows, markers: readonly Marker[], automatic: unknown): Rows {
  const controls = markers.map((marker) => marker.control);
  const lastLong = [...controls, automatic].findLastIndex(lastsAnHour);
  const isEarly = (control: unknown, index: number): boolean => index < lastLong && !lastsAnHour(control);
  if (!controls.some(isEarly)) return rows;
  return rewriteMarkers(
    rows,
    controls.map((control, index) =>
      isEarly(control, index) ? { ...fieldsOf(control), ttl: '1h' } : control,
    ),
  );
}
