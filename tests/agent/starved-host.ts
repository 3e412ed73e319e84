// A host that has used up its file descriptors whenever it starts a process. Prints what each attempt gave.
import { closeSync, openSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { pythonSandbox } from '@tierline/agent';
import { runCommand, startWatchdog } from '../../packages/agent/src/artifacts/node/run-command.ts';
import { playApart } from '../../packages/cli/src/studio/player-process.ts';

async function starved(attempt: () => Promise<unknown>) {
  const held: number[] = [];
  try {
    for (;;) held.push(openSync(process.execPath, 'r'));
  } catch {
    return await attempt().then(
      () => 'no error',
      (error) => `${error.code}: ${error.message}`,
    );
  } finally {
    for (const descriptor of held) closeSync(descriptor);
  }
}

const pyodideFolder = process.argv[2];
const [probing, plain] = [
  pythonSandbox({ pyodideFolder }),
  pythonSandbox({ pyodideFolder, networkNamespace: 'off' }),
];
const command = { command: process.execPath, args: ['-v'], cwd: tmpdir(), env: {}, timeoutMs: 600_000 };
const { signal } = new AbortController();

console.log(
  JSON.stringify({
    probe: await starved(() => probing.run('1')),
    python: await starved(() => plain.run('1')),
    watchdog: await starved(async () => startWatchdog('no-such-folder').unref()),
    gate: await starved(() => runCommand({ ...command, maxOutputLength: 256, signal, onStart() {} })),
    player: await starved(() =>
      playApart(new Uint8Array(), { sessionId: 'a', name: 'a', budget: 1000 }, signal, async () => {}),
    ),
    afterwards: (await probing.run('print(6 * 7)')).stdout,
  }),
);
