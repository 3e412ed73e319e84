import { readFile } from 'node:fs/promises';
import { parseEnv } from 'node:util';
import { encodingOf } from '../input/decode-text.ts';
import { describeFailure, unreadable } from '../input/read-source.ts';
import type { Io } from '../terminal/terminal.ts';

/** A Python environment is often a folder of this name. */
const NO_FILE = ['ENOENT', 'EISDIR'];
const ASSIGNMENT = /^\s*(?:export\s+)?(\w+)\s*=\s*(\S.*)$/;

/** The variables of a `.env` file that have one line. They are not put in the environment, so no child gets them. */
export async function readEnvFile(path: string): Promise<Io['env']> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (NO_FILE.includes(error.code ?? '')) return Buffer.alloc(0);
    throw unreadable(JSON.stringify(path), describeFailure(error), 'Make it readable, or remove it.');
  });
  const lines = new TextDecoder(encodingOf(bytes)).decode(bytes).split(/[\r\n]+/);
  // Given a whole file, Node lets a stray word or quote swallow the lines after it.
  return Object.fromEntries(
    lines.flatMap((line) => {
      const [, name, value] = ASSIGNMENT.exec(line) ?? [];
      return name ? [[name, (parseEnv(`VALUE=${value}`) as Io['env']).VALUE?.trim()]] : [];
    }),
  );
}
