/** The text of an export: whole or in pieces, as UTF-8 bytes or strings. A Node stream and a `File` will do. */
export type ImportSource =
  | string
  | Uint8Array
  | Blob
  | ReadableStream<string | Uint8Array>
  | Iterable<string | Uint8Array>
  | AsyncIterable<string | Uint8Array>;

/** `updated`: the store had an earlier state of it. `unchanged`: the same, or a later one. */
export type ImportOutcome = 'added' | 'updated' | 'unchanged';

export interface Imported {
  readonly sessions: readonly {
    readonly id: string;
    readonly agent: string;
    readonly owner: string;
    readonly outcome: ImportOutcome;
  }[];
  /** Those whose files and memories came with it. */
  readonly projects: readonly {
    readonly id: string;
    readonly owner: string;
    readonly outcome: ImportOutcome;
  }[];
}
