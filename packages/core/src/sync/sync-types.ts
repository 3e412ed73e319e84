import type { TierlineError } from '../errors.ts';
import type { Format } from '../ports/format.ts';

/**
 * The other side of a sync: the client's `createRemote()`, or another Tierline's `asRemote()`. Requests and answers are JSON
 * that only Tierline reads, and each side checks what it is given.
 */
export interface Remote {
  /** Names it in the local store's notes, so it must stay the same from one sync to the next. */
  readonly id: string;
  list(request: object): Promise<unknown>;
  pull(request: object): Promise<unknown>;
  push(request: object): Promise<unknown>;
}

export interface AsRemoteOptions {
  /** Whose sessions it serves. Default ''. */
  readonly owner?: string | undefined;
  /** Default 'remote'. */
  readonly id?: string | undefined;
  /** An item in one of these is decoded again on arrival, whatever the sender says that it means. */
  readonly formats?: readonly Format[] | undefined;
}

export interface SyncOptions {
  /** Default 'both'. */
  readonly direction?: 'both' | 'push' | 'pull' | undefined;
  /** For a session that one side has deleted: only say so, the default, or copy it back from the other. */
  readonly deleted?: 'report' | 'restore' | undefined;
}

export interface SyncAllOptions extends SyncOptions {
  /** The local owner. Default ''. */
  readonly owner?: string | undefined;
}

export interface Synced {
  readonly id: string;
  readonly agent: string;
  /** Only `tierline.sync` gives `failed`, for a session that a side refused; `session.sync` throws. */
  readonly outcome: 'synced' | 'deleted-here' | 'deleted-there' | 'failed';
  /** How many items went each way. */
  readonly pushed: number;
  readonly pulled: number;
  /** Both sides had moved the head, to different branches. */
  readonly diverged: boolean;
  /** For `choose`: the head that gave way, when it is not on the current branch and this store has it. */
  readonly otherHeadId?: string | undefined;
  readonly error?: TierlineError | undefined;
}
