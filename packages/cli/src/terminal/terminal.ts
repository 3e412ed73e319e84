import picocolors from 'picocolors';
import type { ByteSource } from '../input/read-source.ts';
import { escapeDocument, escapeText, toJson } from './text.ts';

export interface Output {
  readonly isTTY?: boolean;
  readonly columns?: number;
  /** Calls `done` when the reader has taken the text, or cannot. */
  write(text: string, done?: (error?: Error | null) => void): unknown;
}

/** What the program takes from its process. */
export interface Io {
  readonly stdin: ByteSource;
  readonly stdout: Output;
  readonly stderr: Output;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Resolves at the next signal to stop, which then no longer ends the process at once. */
  untilStopped(): Promise<void>;
}

/** How to draw on one output. */
export interface Screen {
  readonly columns: number;
  readonly colors: ReturnType<typeof picocolors.createColors>;
}

const DEFAULT_COLUMNS = 100;
const MIN_COLUMNS = 20;
const MAX_COLUMNS = 160;

export const isInteractive = (output: Output, env: Io['env']): boolean =>
  output.isTTY === true && env.TERM !== 'dumb';

function hasColor(output: Output, env: Io['env']): boolean {
  if (env.NO_COLOR) return false;
  if (env.FORCE_COLOR) return env.FORCE_COLOR !== '0' && env.FORCE_COLOR !== 'false';
  return isInteractive(output, env);
}

export function screenOf(output: Output, env: Io['env']): Screen {
  const columns = Math.floor(output.columns || Number(env.COLUMNS) || DEFAULT_COLUMNS);
  return {
    columns: Math.min(MAX_COLUMNS, Math.max(MIN_COLUMNS, columns)),
    colors: picocolors.createColors(hasColor(output, env)),
  };
}

/** Prints a result on standard output: as JSON, or as drawn for a person. */
export function printResult<Result>(
  { stdout, env }: Io,
  result: Result,
  draw: ((result: Result, screen: Screen) => readonly string[]) | 'json',
): void {
  stdout.write(`${draw === 'json' ? toJson(result) : draw(result, screenOf(stdout, env)).join('\n')}\n`);
}

/** Prints a document no faster than it is read. It stops when the output fails, which `bin.ts` reports. */
export async function printPieces({ stdout }: Io, pieces: AsyncIterable<string>): Promise<void> {
  for await (const piece of pieces) {
    const failure = await new Promise((done) =>
      stdout.write(stdout.isTTY ? escapeDocument(piece) : piece, done),
    );
    if (failure) return;
  }
}

/** One line on standard error. */
export function printNote({ stderr }: Io, note: string): void {
  stderr.write(`${escapeText(note)}\n`);
}
