import type { SessionPart } from '../events.ts';
import type { SessionState } from '../log/state.ts';

/** For each part of a session, a value that changes when it does. */
export const PARTS: Record<
  Exclude<SessionPart, 'deleted'>,
  (state: SessionState, project: string) => unknown
> = {
  items: ({ head, counts, erased }) => [head, counts.item, erased?.length],
  settings: ({ name, goal, model, budget, spendingLimit, archived }, project) => [
    name,
    goal,
    model,
    budget,
    spendingLimit,
    archived,
    project,
  ],
  pins: ({ pins, pinnedFiles }) => [pins, pinnedFiles],
  compaction: ({ boundary }) => boundary,
  checkpoints: ({ counts, checkpoints, checkpointMarks }) => [
    counts.checkpoint,
    checkpoints,
    checkpointMarks,
  ],
  memories: ({ counts }) => counts.memory,
};
