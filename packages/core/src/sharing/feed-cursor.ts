import { hash } from '../json/hash.ts';
import { invalidOption } from '../option-checks.ts';
import type { Transaction } from '../session/transaction.ts';
import { PARTS } from './parts.ts';

/** The parts that leave no record to read, so that a reader is only told that they changed. */
export const UNLOGGED_PARTS = ['settings', 'pins', 'checkpoints', 'memories'] as const;
const COUNTERS = ['item', 'change', 'boundary', 'checkpoint', 'journal', 'erasure', 'head'] as const;

/** How far a reader has got in each stream, and what it takes the rest to be. */
export type Position = Record<(typeof COUNTERS)[number], number> & { digests: readonly string[] };

export function positionOf({ state, project }: Transaction): Position {
  const { item, change, boundary, checkpoint, journal } = state.counts;
  const digests = UNLOGGED_PARTS.map((part) => hash(JSON.stringify(PARTS[part](state, project))).slice(-7));
  return {
    item,
    change,
    boundary,
    checkpoint,
    journal,
    erasure: state.erased?.length ?? 0,
    head: state.head,
    digests,
  };
}

const stemOf = ({ ref, state }: Transaction): string => ref.key + (state.incarnation ?? '');

export function toCursor(tx: Transaction, position: Position): string {
  return [stemOf(tx), ...COUNTERS.map((counter) => position[counter]), ...position.digests].join('.');
}

export function fromCursor(tx: Transaction, cursor: string, now: Position): Position {
  const [key, ...fields] = cursor.split('.');
  const position = { ...now, digests: fields.slice(COUNTERS.length) };
  for (const [at, counter] of COUNTERS.entries())
    position[counter] = /^\d{1,15}$/.test(fields[at] ?? '') ? Number(fields[at]) : Number.NaN;
  const isSound = COUNTERS.every(
    (counter) => position[counter] <= (counter === 'head' ? now.item : now[counter]),
  );
  if (key === stemOf(tx) && isSound && position.digests.length === UNLOGGED_PARTS.length) return position;
  throw invalidOption(
    'cursor',
    'is not one of this session as it is stored',
    'Read the session again, and start without one.',
  );
}
