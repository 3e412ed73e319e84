import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';

it.runIf(process.platform === 'linux')(
  'a host without a free file descriptor gets errors that say so, and lives on',
  async () => {
    const pyodide = dirname(createRequire(import.meta.url).resolve('pyodide'));
    const host = [process.execPath, '--import', 'tsx', join(import.meta.dirname, 'starved-host.ts'), pyodide];
    const { stdout } = await promisify(execFile)('/bin/sh', [
      '-c',
      'ulimit -n 1024; exec "$@"',
      'sh',
      ...host,
    ]);
    expect(JSON.parse(stdout)).toEqual({
      probe: expect.stringMatching(/^sandbox_failed: .*EMFILE/),
      python: expect.stringMatching(/^sandbox_failed: .*EMFILE/),
      watchdog: 'no error',
      gate: expect.stringMatching(/^EMFILE/),
      player: expect.stringMatching(/^background_failed: .*EMFILE/),
      afterwards: '42\n',
    });
  },
);
