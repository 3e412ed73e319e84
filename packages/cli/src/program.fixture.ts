import { Readable } from 'node:stream';
import { run } from './program.ts';
import type { Io, Output } from './terminal/terminal.ts';

interface Outcome {
  readonly status: number;
  readonly stdout: string;
  readonly stderr: string;
}

interface Surroundings {
  /** Standard input, whole or in chunks. */
  readonly input?: string | Iterable<Uint8Array> | AsyncIterable<Uint8Array>;
  readonly terminal?: Omit<Output, 'write'>;
  readonly env?: Io['env'];
}

/** Runs the command in this process. */
export async function tierline(
  args: string[],
  { input = '', terminal = {}, env = {} }: Surroundings = {},
): Promise<Outcome> {
  const written = { stdout: '', stderr: '' };
  const output = (name: keyof typeof written): Output => ({
    ...terminal,
    write(text: string, done?: () => void): void {
      written[name] += text;
      done?.();
    },
  });
  const stdin = Readable.from(typeof input === 'string' ? [Buffer.from(input)] : input);
  const status = await run(args, {
    stdin,
    stdout: output('stdout'),
    stderr: output('stderr'),
    env,
    untilStopped: () => Promise.resolve(),
  });
  return { status, ...written };
}
