import type { AddedFiles, SkippedFile } from '@tierline/core';

export type SkipReason = SkippedFile['reason'] | 'secret' | 'link' | 'unreadable' | 'bad-name';
export type Skipped = SkippedFile<SkipReason>;
export type Refusal = Omit<Skipped, 'path'>;

export interface PathProgress {
  /** Files dealt with so far, unchanged ones included. */
  readonly done: number;
  readonly total: number;
}

export interface AddPathOptions {
  /**
   * The file's or folder's path in the project; `''` puts a folder's files at the top.
   * Default: its path from the working directory, or its bare name when it lies outside that.
   */
  readonly as?: string | undefined;
  /** More patterns to leave out, as in a `.gitignore` in the folder. They win over its own. */
  readonly ignore?: readonly string[] | undefined;
  /** A larger file is skipped. Default 4 MiB. */
  readonly maxFileBytes?: number | undefined;
  /** For a temporary copy, such as a clone: what it is a copy of. The next copy then counts as the same folder. */
  readonly source?: string | undefined;
  readonly onProgress?: ((progress: PathProgress) => void) | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** Paths in the project. What `.gitignore` leaves out is in no list. */
export interface AddedPath extends Omit<AddedFiles, 'skipped'> {
  /** Added from here before, and now gone, ignored or skipped. */
  readonly removed: string[];
  readonly skipped: Skipped[];
}
