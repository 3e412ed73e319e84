import type { Session, Tierline } from '@tierline/core';
import type * as z from 'zod';
import type { Artifact, Provenance } from '../artifacts/artifact-types.ts';

export interface ToolContext {
  readonly tierline: Tierline;
  readonly session: Session;
  /** Fires when the run is cancelled, or out of time. */
  readonly signal: AbortSignal;
  /** The same whenever this call is tried, and for no other call. Use it as an idempotency key. */
  readonly key: string;
  /** The request and the answer that made this call. */
  readonly provenance: Provenance;
  /** Sends a `tool` frame. `progress` is from 0 to 1. */
  progress(message: string, progress?: number): void;
  /** Counts US dollars that the tool has spent toward the run's cost and its limit. It charges no session. */
  addCost(cost: number): void;
  /** Sends an `artifact` frame. */
  announce(artifact: Artifact): void;
}

export interface Tool<Input = unknown> {
  /** Up to 64 letters, digits, `_` and `-`. */
  readonly name: string;
  readonly description: string;
  /** A schema for an object. */
  readonly input: z.ZodType<Input>;
  /** It changes nothing, so it may run while a task is planned, and again after a crash. */
  readonly readOnly?: boolean | undefined;
  /** Running it twice with one `context.key` is like running it once, so it is repeated after a crash without asking. */
  readonly idempotent?: boolean | undefined;
  readonly needsApproval?: boolean | { check(input: Input): boolean | Promise<boolean> }['check'] | undefined;
  /** A string goes to the model as it is, anything else as JSON, and what it throws as an error result. */
  run(input: Input, context: ToolContext): unknown;
}

/** Gives `run` and `needsApproval` the type of `input`. */
export function defineTool<Input>(tool: Tool<Input>): Tool<Input> {
  return tool;
}
