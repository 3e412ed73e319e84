import { TierlineError } from '@tierline/core';
import * as z from 'zod';
import type { Change } from './artifact-record.ts';
import { mapChanges } from './blobs.ts';
import { encode, fromBase64, hashOf, textOf, toBase64 } from './bytes.ts';
import { filePath, STATE_FOLDER } from './paths.ts';
import type { Workspace, WorkspaceFile } from './ports.ts';

/** In the workspace, not the journal: any project must find it, and no import may forge it. */
export const INTENT_PATH = `${STATE_FOLDER}/intent.json`;

const mode = z.int().min(0).max(0o777).optional();
const intentSchema = z.object({
  artifact: z.object({ owner: z.string(), project: z.string(), id: z.string() }),
  /** Made by the apply, and removed again where they end up empty. */
  folders: z.array(z.string()),
  changes: z.array(
    z.object({
      path: z.string(),
      before: z.object({ base64: z.string(), mode }).optional(),
      after: z.object({ hash: z.string(), mode }).optional(),
    }),
  ),
});

/** All that it takes to roll a write of several files back. */
export type Intent = z.infer<typeof intentSchema>;

export async function writeIntent(
  workspace: Workspace,
  about: Omit<Intent, 'changes'>,
  changes: readonly Change<WorkspaceFile>[],
): Promise<void> {
  const described = changes.map(async ({ path, before, after }) => ({
    path,
    before: before && { base64: toBase64(before.content), mode: before.mode },
    after: after && { hash: await hashOf(after.content), mode: after.mode },
  }));
  const intent: Intent = { ...about, changes: await Promise.all(described) };
  await workspace.write(INTENT_PATH, { content: encode(JSON.stringify(intent)), mode: 0o600 });
}

export async function readIntent(workspace: Workspace): Promise<Intent | undefined> {
  const file = await workspace.read(INTENT_PATH);
  try {
    return file && intentSchema.parse(JSON.parse(textOf(file.content) ?? ''));
  } catch (cause) {
    throw new TierlineError(
      'conflict',
      `${INTENT_PATH} in the workspace is damaged, so an apply may be half done.`,
      {
        fix: 'Check the files, then remove it.',
        facts: { path: INTENT_PATH },
        cause,
      },
    );
  }
}

/** For each change, whether the workspace has its result. */
export async function areWritten(workspace: Workspace, changes: Intent['changes']): Promise<boolean[]> {
  const written: boolean[] = [];
  for (const { path, after } of changes) {
    const found = await workspace.read(filePath(path)).catch((error: unknown) => {
      // A link, a folder or a huge file has taken its place. Any other failure leaves the answer open.
      if (TierlineError.is(error, 'outside_workspace') || TierlineError.is(error, 'limit_exceeded'))
        return null;
      throw error;
    });
    const hasMode = found?.mode === undefined || after?.mode === undefined || found.mode === after.mode;
    written.push(found !== null && hasMode && (found && (await hashOf(found.content))) === after?.hash);
  }
  return written;
}

export function put(workspace: Workspace, path: string, file: WorkspaceFile | undefined): Promise<void> {
  return file ? workspace.write(path, file) : workspace.remove(path);
}

/** Rolls back unless every file was written. A file that somebody has edited since is left as it is. */
export async function resolveIntent(workspace: Workspace, { changes, folders }: Intent): Promise<void> {
  const written = await areWritten(workspace, changes);
  if (written.includes(false)) {
    const done = changes.filter((_, at) => written[at]).map(({ path, before }) => ({ path, before }));
    const restored = await mapChanges(done, ({ base64, mode }) => ({ content: fromBase64(base64), mode }));
    for (const { path, before } of restored) await put(workspace, path, before);
  }
  for (const folder of folders.map(filePath).sort().reverse()) {
    const entries = await workspace.list(folder).catch(() => undefined);
    if (entries?.length === 0) await workspace.remove(folder);
  }
}
