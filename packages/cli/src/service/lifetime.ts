import type { Logger } from '@tierline/core';
import type { Io } from '../terminal/terminal.ts';
import type { ServiceFlags } from './service-options.ts';

/** Adds a step to the shutdown. The steps run last first. */
export type Defer = (step: () => Promise<unknown>) => void;

/** Starts a service, prints the line that `start` gives, and shuts it down at a signal or a failure to start. */
export async function runService(
  { logLevel: level }: Pick<ServiceFlags, 'logLevel'>,
  io: Io,
  start: (logger: Logger, defer: Defer) => Promise<string>,
): Promise<void> {
  const { jsonLogger } = await import('@tierline/server');
  const logger = jsonLogger({ level, destination: io.stderr });
  const steps: Parameters<Defer>[0][] = [];
  const failures: unknown[] = [];
  try {
    const ready = await start(logger, (step) => void steps.unshift(step));
    // Before the line, which tells a supervisor that it may send signals.
    const stopped = io.untilStopped();
    io.stdout.write(`${ready}\n`);
    await stopped;
    logger.info({}, 'shutting down');
  } catch (error) {
    failures.push(error);
  }
  for (const step of steps) await step().catch((error: unknown) => failures.push(error));
  if (failures.length > 0) throw failures[0];
}
