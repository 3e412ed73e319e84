import { TierlineError } from '@tierline/core';
import * as z from 'zod';
import type { Child } from './child-process.ts';
import { type Ending, FRAME } from './protocol.ts';
import type { RunOutput } from './run-output.ts';
import type { SandboxProject } from './sandbox-types.ts';

export interface Request {
  /** `{ code, args }` as JSON. */
  readonly json: string;
  readonly project: SandboxProject | undefined;
}

const CRASH: Ending = { status: 'crash', reusable: false };
const endingSchema = z.object({ status: z.enum(['ok', 'error', 'memory', 'crash']), reusable: z.boolean() });

function readEnding(payload: Buffer): Ending {
  try {
    return endingSchema.parse(JSON.parse(payload.toString('utf8', 0, 200)));
  } catch {
    return CRASH;
  }
}

function unlessNotFound(error: unknown): undefined {
  if (!TierlineError.is(error, 'not_found')) throw error;
}

/** Sends a run to a child, and serves it until it ends. Anything out of turn counts as a crash. */
export async function converse(
  child: Pick<Child, 'send' | 'receive'>,
  { json, project }: Request,
  output: RunOutput,
  maxFrameBytes: number,
): Promise<Ending | { readonly status: 'files'; readonly reusable: false }> {
  let listed: Set<string> | undefined;
  await child.send('run', json);
  for (;;) {
    const { kind, payload } = (await child.receive(maxFrameBytes)) ?? {};
    if (!payload) return CRASH;
    if (kind === FRAME.stdout || kind === FRAME.stderr) {
      output.print(kind === FRAME.stdout ? 'stdout' : 'stderr', payload);
    } else if (kind === FRAME.file) {
      if (!output.addFile(payload)) return { status: 'files', reusable: false };
    } else if (kind === FRAME.list && !listed) {
      const files = (await project?.files()) ?? [];
      listed = new Set(files.map(({ path }) => path));
      await child.send('answer', JSON.stringify(files.map(({ path, bytes }) => ({ path, bytes }))));
    } else if (kind === FRAME.read) {
      // A host's own `readFile` may lead to a disk, so it is given only paths that it listed.
      const path = String(payload);
      const content = listed?.has(path) ? await project?.readFile(path).catch(unlessNotFound) : undefined;
      await child.send(content === undefined ? 'missing' : 'answer', content ?? '');
    } else {
      return kind === FRAME.done ? readEnding(payload) : CRASH;
    }
  }
}
