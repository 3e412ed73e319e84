import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';

export function findData(): string | undefined {
  const folder = process.env.TIERLINE_DATA;
  if (!folder) {
    console.error(
      'TIERLINE_DATA is not set, so the figures on real data are skipped. See docs/benchmarks.md.\n',
    );
    return undefined;
  }
  if (existsSync(join(folder, 'transcripts'))) return folder;
  throw new Error(`TIERLINE_DATA is ${JSON.stringify(folder)}, which has no transcripts folder.`);
}

export function describeMachine(): string {
  return `Node ${process.version}, ${process.platform} ${process.arch}, ${cpus().length} × ${cpus()[0]?.model}`;
}

export function runCommand(main: () => Promise<void>): void {
  // An exit removes the scratch folders.
  process.once('SIGINT', () => process.exit(130));
  main().catch((error: unknown) => {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  });
}
