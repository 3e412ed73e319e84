import type { AgentOptions } from '../agent-types.ts';
import type { Toolbox } from '../tools/toolbox.ts';
import type { Brake } from './brake.ts';
import type { Claim } from './claim.ts';
import type { AgentFrame } from './run-types.ts';

/** What all runs of one agent share. */
export interface Setup extends AgentOptions {
  readonly toolbox: Toolbox;
}

/** One stretch of work on a run, from a start, decision or resume to the next `done` frame. */
export interface Work {
  readonly setup: Setup;
  readonly claim: Claim;
  readonly brake: Brake;
  emit(frame: AgentFrame): void;
  /** Saves the record, with the time worked. */
  save(): Promise<void>;
}
