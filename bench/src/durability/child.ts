import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { ROOT } from '../own-process.ts';
import { REPORTS } from './parent-link.ts';

export interface Child<Report> {
  readonly process: ChildProcess;
  readonly reports: AsyncGenerator<Report, void>;
  readonly ended: Promise<[code: number | null, signal: string | null]>;
}

/** Builds a script into `folder`. A bundle starts several times faster than the sources, and is started often. */
export async function bundle(script: URL, folder: string): Promise<string> {
  const outfile = join(folder, 'child.mjs');
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  await build({
    entryPoints: [fileURLToPath(script)],
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    tsconfig: join(ROOT, 'tsconfig.json'),
    external: ['better-sqlite3', 'sqlite-vec'],
  });
  return outfile;
}

async function* parsed<Report>(lines: AsyncIterable<string>): AsyncGenerator<Report, void> {
  for await (const line of lines) yield JSON.parse(line);
}

export function startChild<Report>(program: string, plan: object): Child<Report> {
  const child = spawn(process.execPath, [program, JSON.stringify(plan)], {
    stdio: ['pipe', 'ignore', 'inherit', 'pipe'],
  });
  // Asked for now, since lines that come before there is an iterator are dropped.
  const lines = createInterface({ input: child.stdio[REPORTS] as Readable })[Symbol.asyncIterator]();
  return { process: child, reports: parsed(lines), ended: once(child, 'close') as Child<Report>['ended'] };
}
