/** A frame is one byte for its kind, four for its length, and its payload. */
export const HEADER_BYTES = 5;

export const FRAME = {
  /** From the child: its process id. */
  ready: 1,
  /** To the child: `{ code, args }`. */
  run: 2,
  stdout: 3,
  stderr: 4,
  /** The child asks for the project's files, or for the one whose path it gives. `answer` or `missing` follows. */
  list: 5,
  read: 6,
  answer: 7,
  missing: 8,
  /** From the child: an output's path, a NUL, and its content. */
  file: 9,
  /** From the child: an `Ending`. */
  done: 10,
} as const;

export interface Frame {
  readonly kind: number;
  readonly payload: Buffer;
}

export interface Ending {
  readonly status: 'ok' | 'error' | 'memory' | 'crash';
  /** The interpreter was put back in order, and can take another run. */
  readonly reusable: boolean;
}
