import { constants } from 'node:os';
import type { Io } from './terminal.ts';

/** Under npm, one Ctrl-C arrives twice: from the terminal, and passed on. */
const ECHO_MS = 1000;
/** Under the 30 seconds after which Kubernetes kills a process. */
const SHUTDOWN_MS = 25_000;

function giveUp(): never {
  process.stderr.write(`tierline: aborted: The shutdown took over ${SHUTDOWN_MS / 1000} seconds.\n`);
  process.exit(1);
}

/** A signal ends the process, unless a command waits for one. Then only a second signal does. */
export function handleSignals(): Io['untilStopped'] {
  let stop: (() => void) | undefined;
  let stoppedAt = Number.NEGATIVE_INFINITY;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      if (performance.now() - stoppedAt < ECHO_MS) return;
      // Unlike death by a signal, an exit removes temporary files.
      if (!stop) process.exit(128 + constants.signals[signal]);
      stop();
      stop = undefined;
      stoppedAt = performance.now();
      setTimeout(giveUp, SHUTDOWN_MS).unref();
    });
  }
  return () =>
    new Promise((resolve) => {
      stop = resolve;
    });
}
