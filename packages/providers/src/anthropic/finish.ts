import type { Breakpoint, FinishedRequest, RequestDraft } from '@tierline/core';
import { blocksOf } from '../shared/content.ts';
import { type Fields, fieldsOf, isAbsent, patched } from '../shared/json.ts';
import { takesMarker } from './blocks.ts';
import {
  dropOldest,
  findMarkers,
  firstMessageRow,
  lastsAnHour,
  type Marker,
  orderLifetimes,
  type Position,
  type Rows,
  systemRow,
  toolsRow,
} from './host-markers.ts';

const maxMarkers = 4;

/** About 1,024 tokens. A shorter prompt is seldom cached alone, so it is not worth reshaping. */
const shortestMarkedSystem = 4096;

/** The last block at or before the breakpoint that can take a marker. */
function locate(history: readonly unknown[], { message, passingBlocks }: Breakpoint): Position | undefined {
  for (let index = Math.min(message, history.length - 1); index >= 0; index--) {
    const { content, clear_at } = fieldsOf(history[index]);
    // A turn-scoped system message leaves the prompt at the next turn, and its cache entry with it.
    if (clear_at === 'next_user_message') continue;
    const blocks = blocksOf(content);
    const end = blocks.length - (index === message ? passingBlocks : 0);
    const block = blocks.findLastIndex((candidate, at) => at < end && takesMarker(candidate));
    if (block >= 0) return { row: firstMessageRow + index, block };
  }
  return undefined;
}

function isAlwaysLoaded(tool: Fields): boolean {
  return tool.defer_loading !== true && tool.type !== 'mcp_toolset';
}

function endOfFrame(rows: Rows): Position | undefined {
  const system = rows[systemRow];
  const staysString = typeof system === 'string' && system.length < shortestMarkedSystem;
  const block = staysString ? -1 : blocksOf(system).findLastIndex(takesMarker);
  if (block >= 0) return { row: systemRow, block };
  const tool = blocksOf(rows[toolsRow]).findLastIndex(isAlwaysLoaded);
  return tool >= 0 ? { row: toolsRow, block: tool } : undefined;
}

function compare(left: Position, right: Position): number {
  return left.row - right.row || left.block - right.block;
}

function addMarkers(
  original: Rows,
  present: readonly Marker[],
  { frame, history, breakpoints = [] }: RequestDraft,
): Rows {
  const rows = [...original];
  const markers = [...present];
  const wanted = breakpoints.map((breakpoint) => locate(history, breakpoint));
  // A host that marks its tools or system prompt knows better which part of them is stable.
  if (markers.every((marker) => marker.row >= firstMessageRow)) wanted.push(endOfFrame(rows));
  if (!isAbsent(frame.cache_control)) {
    const end = locate(history, { message: history.length - 1, passingBlocks: 0 });
    if (end === undefined) return rows;
    markers.push({ ...end, control: frame.cache_control });
  }
  for (const position of wanted) {
    if (position === undefined || markers.length >= maxMarkers) continue;
    if (markers.some((marker) => compare(marker, position) === 0)) continue;
    const precedesLong = markers.some(
      (marker) => lastsAnHour(marker.control) && compare(position, marker) < 0,
    );
    const control = precedesLong ? { type: 'ephemeral', ttl: '1h' } : { type: 'ephemeral' };
    rows[position.row] = blocksOf(rows[position.row]).map((block, index) =>
      index === position.block ? { ...block, cache_control: control } : block,
    );
    markers.push({ ...position, control });
  }
  return rows;
}

export function finish(draft: RequestDraft): FinishedRequest {
  const { frame, history } = draft;
  const repairs: string[] = [];
  const contents = history.map((message) => fieldsOf(message).content);
  let rows: Rows = [frame.tools, frame.system, ...contents];
  let markers = findMarkers(rows);
  const count = markers.length + (isAbsent(frame.cache_control) ? 0 : 1);
  if (count > maxMarkers) {
    rows = dropOldest(rows, count - maxMarkers);
    markers = findMarkers(rows);
    repairs.push(
      `Removed the oldest ${count - maxMarkers} of ${count} cache markers: ${maxMarkers} are allowed.`,
    );
  }
  if (draft.breakpoints !== undefined) {
    const ordered = orderLifetimes(rows, markers, frame.cache_control);
    if (ordered !== rows)
      repairs.push('Extended cache markers to 1h, because a 5m one may not precede a 1h one.');
    rows = addMarkers(ordered, ordered === rows ? markers : findMarkers(ordered), draft);
  }
  return {
    frame: patched(frame, { tools: rows[toolsRow], system: rows[systemRow] }),
    history: history.map((message, index) => {
      const content = rows[firstMessageRow + index];
      return content === contents[index] ? message : patched(fieldsOf(message), { content });
    }),
    repairs,
  };
}
