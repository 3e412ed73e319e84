import { existsSync } from 'node:fs';
import { link, open, realpath, rename, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { TierlineError } from '@tierline/core';
import { describeFailure } from '../input/read-source.ts';
import { withScratchFolder } from '../playback/scratch-folder.ts';

export interface WholeFile {
  readonly path: string;
  /** Thrown when there is a file of that name. Without it, that file is replaced. */
  readonly ifTaken?: TierlineError | undefined;
}

/** With links followed, also to a file that is not there yet. */
export async function resolveLinks(path: string): Promise<string> {
  return realpath(path).catch(async () => join(await realpath(dirname(path)), basename(path)));
}

/** Its code is the command's own: the library writes no files. */
export class UnwritableOutput extends Error {
  readonly code = 'unwritable_output';

  constructor(path: string, reason: string) {
    super(`Cannot write ${JSON.stringify(path)}: ${reason}. Choose another path, or remove the cause.`);
  }
}

async function checkTarget(target: string, { path, ifTaken }: WholeFile): Promise<void> {
  const found = await stat(target).catch(() => undefined);
  if (found?.isDirectory() || /[/\\]$/.test(path)) throw new UnwritableOutput(path, 'it is a directory');
  if (found && !found.isFile()) throw new UnwritableOutput(path, 'it is a device or a pipe');
  if (found && ifTaken) throw ifTaken;
}

async function putInPlace(draft: string, target: string, { ifTaken }: WholeFile): Promise<void> {
  const file = await open(draft, 'r+');
  await file.sync().finally(() => file.close());
  if (!ifTaken) return rename(draft, target);
  // A link fails rather than replace a file that has appeared meanwhile. Some file systems have none.
  await link(draft, target).catch(() =>
    existsSync(target) ? Promise.reject(ifTaken) : rename(draft, target),
  );
}

/** Has `write` make a file under a temporary name nearby, and gives it its own only when all went well. */
export async function writeWholeFile<Result>(
  file: WholeFile,
  write: (draft: string) => Promise<Result>,
): Promise<Result> {
  try {
    const target = await resolveLinks(file.path);
    await checkTarget(target, file);
    return await withScratchFolder(async (folder) => {
      const draft = join(folder, basename(target));
      const result = await write(draft);
      await putInPlace(draft, target, file);
      return result;
    }, dirname(target));
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (syscall === undefined) throw error;
    throw new UnwritableOutput(
      file.path,
      code === 'ENOENT' ? 'its folder does not exist' : describeFailure(error),
    );
  }
}
