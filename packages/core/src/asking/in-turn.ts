import type { Engine } from '../session/engine.ts';
import { type Handle, laneOf } from '../session/handle.ts';
import { occupy } from '../session/lanes.ts';

/** Holds a question back until the session's earlier one is answered, or both would be answered as one. */
export function inTurn<Result>(
  { asking }: Engine,
  handle: Handle,
  ask: () => Promise<Result>,
): Promise<Result> {
  const lane = laneOf(handle);
  return occupy(asking, lane, asking.get(lane)?.then(ask) ?? ask());
}
