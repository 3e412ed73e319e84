import type { Stats } from 'node:fs';
import { TierlineError } from '@tierline/core';
import * as z from 'zod';
import { check } from '../../check.ts';
import { checkSize, MAX_FILE_BYTES } from '../bytes.ts';
import { INTENT_PATH } from '../intent.ts';
import { namesOf, outside, STATE_FOLDER } from '../paths.ts';
import type { Workspace, WorkspaceFile } from '../ports.ts';
import { withFolderLock } from './folder-lock.ts';
import { codeOf, ignoring, nodeModules } from './modules.ts';

const TEMPORARY = 'writing-';

/** Writes a new file and renames it over the old one, which is atomic and leaves other hard links alone. */
async function replace(
  temporary: string,
  target: string,
  file: WorkspaceFile,
  old: Stats | undefined,
): Promise<void> {
  const { fs, path } = nodeModules();
  try {
    const handle = await fs.open(temporary, 'wx', file.mode ?? 0o666);
    try {
      await handle.writeFile(file.content);
      if (old) await handle.chown(old.uid, old.gid).catch(() => undefined);
      if (file.mode !== undefined) await handle.chmod(file.mode);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await fs.rename(temporary, target);
  } finally {
    await fs.rm(temporary, { force: true });
  }
  // Windows cannot sync a folder.
  const folder = await fs.open(path.dirname(target)).catch(() => undefined);
  await folder?.sync().catch(() => undefined);
  await folder?.close();
}

/** A folder on disk. No link below it is followed, even one that stays inside. Node only. */
export function nodeWorkspace(root: string): Workspace {
  check(z.string().min(1), root, 'root');
  const { fs, path } = nodeModules();
  const base = path.resolve(root);

  async function locate(given: string): Promise<{ location: string; stats: Stats | undefined }> {
    const names = namesOf(given);
    let stats = await fs.stat(base).catch(ignoring('ENOENT', 'ENOTDIR'));
    if (!stats?.isDirectory()) {
      throw new TierlineError('not_found', 'The workspace root is not a folder.', {
        fix: 'Create it, or give nodeWorkspace another.',
        facts: { path: 'root' },
      });
    }
    for (let depth = 1; stats && depth <= names.length; depth++) {
      if (!stats.isDirectory())
        throw outside(given, `${names.slice(0, depth - 1).join('/')} is not a folder`);
      const part = names.slice(0, depth).join('/');
      stats = await fs.lstat(path.join(base, part)).catch((error: unknown) => {
        if (codeOf(error) === 'ENAMETOOLONG') throw outside(given, 'a name in it is too long');
        return ignoring('ENOENT')(error);
      });
      if (stats?.isSymbolicLink()) throw outside(given, `${part} is a link`);
    }
    return { location: path.join(base, ...names), stats };
  }

  /** The system's own errors name the absolute path, which is not for a model or a remote user. */
  function explained<Rest extends unknown[], Result>(
    verb: string,
    work: (given: string, ...rest: Rest) => Promise<Result>,
  ): (given: string, ...rest: Rest) => Promise<Result> {
    return (given, ...rest) =>
      work(given, ...rest).catch((cause: unknown) => {
        if (TierlineError.is(cause) || !codeOf(cause)) throw cause;
        const code = verb === 'read' ? 'unreadable_file' : 'patch_failed';
        throw new TierlineError(
          code,
          `${given || 'The workspace'} could not be ${verb} (${codeOf(cause)}).`,
          {
            fix: "Check the workspace's permissions and free space.",
            facts: { path: given },
            cause,
          },
        );
      });
  }

  return {
    root: base,
    read: explained('read', async (given) => {
      const { location, stats } = await locate(given);
      if (!stats) return undefined;
      if (!stats.isFile())
        throw outside(given, stats.isDirectory() ? 'it is a folder' : 'it is not a plain file');
      checkSize(given, stats.size, given === INTENT_PATH ? 2 * MAX_FILE_BYTES : MAX_FILE_BYTES);
      const flag = fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK;
      const content = await fs.readFile(location, { flag }).catch(ignoring('ENOENT'));
      return content && { content, mode: process.platform === 'win32' ? undefined : stats.mode & 0o777 };
    }),
    list: explained('read', async (given) => {
      const { location, stats } = await locate(given);
      if (!stats?.isDirectory()) return undefined;
      return (await fs.readdir(location, { withFileTypes: true })).map((entry) => ({
        name: entry.name,
        type: entry.isFile() ? 'file' : entry.isDirectory() ? 'folder' : 'other',
      }));
    }),
    write: explained('written', async (given, file: WorkspaceFile) => {
      const { location, stats } = await locate(given);
      const state = await locate(STATE_FOLDER);
      const folder = path.dirname(location);
      await fs.mkdir(folder, { recursive: true });
      // In the state folder, what a kill leaves behind is found again. A rename cannot cross a mount, though.
      const name = TEMPORARY + crypto.randomUUID();
      const isWritten =
        state.stats?.isDirectory() &&
        (await replace(path.join(state.location, name), location, file, stats).then(
          () => true,
          ignoring('EXDEV'),
        ));
      if (!isWritten) await replace(path.join(folder, `.${name}`), location, file, stats);
    }),
    remove: explained('removed', async (given) => {
      const { location, stats } = await locate(given);
      if (location === base) throw outside(given, 'it is the root');
      if (stats) await (stats.isDirectory() ? fs.rmdir(location) : fs.unlink(location));
    }),
    async lock(work, signal) {
      const { location } = await locate(STATE_FOLDER);
      let isHeld = false;
      const sweepAndWork = async (): Promise<Awaited<ReturnType<typeof work>>> => {
        for (const name of await fs.readdir(location)) {
          if (name.startsWith(TEMPORARY)) await fs.rm(path.join(location, name), { force: true });
        }
        isHeld = true;
        return await work();
      };
      return withFolderLock(location, sweepAndWork, signal).catch((error: unknown) =>
        isHeld ? Promise.reject(error) : explained('locked', () => Promise.reject(error))(''),
      );
    },
  };
}
