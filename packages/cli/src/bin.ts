#!/usr/bin/env node
import { run } from './program.ts';
import { handleSignals } from './terminal/signals.ts';
import type { Io } from './terminal/terminal.ts';

const LINGER_MS = 1000;

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has seen enough.
  if (error.code === 'EPIPE') return;
  process.stderr.write(`tierline: unwritable_output: Cannot write to standard output (${error.message}).\n`);
  process.exitCode = 1;
});
// There is nowhere left to report this.
process.stderr.on('error', () => undefined);

const { stdout, stderr, env } = process;
const io: Io = {
  // Node opens it on first use.
  get stdin() {
    return process.stdin;
  },
  stdout,
  stderr,
  env,
  untilStopped: handleSignals(),
};

// Not `process.exit` at once, which would cut off output that a pipe has not taken yet.
run(process.argv.slice(2), io).then((status) => {
  process.exitCode ||= status;
  // A config module may have left a timer or a socket open.
  setInterval(() => stdout.writableLength + stderr.writableLength === 0 && process.exit(), LINGER_MS).unref();
});
