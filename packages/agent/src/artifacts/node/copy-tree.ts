import { aborted } from '../errors.ts';
import { STATE_FOLDER } from '../paths.ts';
import { ignoring, nodeModules } from './modules.ts';

const FILES_AT_ONCE = 32;

export interface CopyOptions {
  /** Names, at any depth. */
  readonly exclude: readonly string[];
  readonly share: readonly string[];
  readonly signal: AbortSignal | undefined;
}

/** Copies a folder so that no link in the copy leads back to it, apart from the folders that are shared. */
export async function copyTree(
  root: string,
  copy: string,
  { exclude, share, signal }: CopyOptions,
): Promise<void> {
  const { fs, path } = nodeModules();
  const source = await fs.realpath(root);
  const isWithin = (folder: string, location: string): boolean => {
    const relative = path.relative(folder, location);
    return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
  };

  async function copyLink(from: string, to: string): Promise<void> {
    const written = path.resolve(path.dirname(from), await fs.readlink(from));
    const target = await fs.realpath(from).catch(() => undefined);
    // Where a dangling link leads, once its target is made, can only be trusted inside the copy.
    if (isWithin(source, target ?? written)) {
      const twin = path.join(copy, path.relative(source, target ?? written));
      await fs.symlink(path.relative(path.dirname(to), twin) || '.', to);
    } else if (target && !isWithin(target, source)) await fs.symlink(target, to);
  }

  async function copyFolder(from: string, to: string): Promise<void> {
    await fs.mkdir(to);
    const found = (await fs.readdir(from, { withFileTypes: true }).catch(ignoring('ENOENT'))) ?? [];
    const entries = found.filter(({ name }) => name !== STATE_FOLDER && !exclude.includes(name));
    const sides = (name: string): [string, string] => [path.join(from, name), path.join(to, name)];
    for (let at = 0; at < entries.length; at += FILES_AT_ONCE) {
      if (signal?.aborted) throw aborted(signal);
      const copies = entries.slice(at, at + FILES_AT_ONCE).map(async (entry) => {
        if (entry.isSymbolicLink()) await copyLink(...sides(entry.name));
        else if (entry.isFile()) await fs.copyFile(...sides(entry.name), fs.constants.COPYFILE_FICLONE);
      });
      for (const result of await Promise.allSettled(copies)) {
        if (result.status === 'rejected') ignoring('ENOENT')(result.reason);
      }
    }
    for (const { name } of entries.filter((entry) => entry.isDirectory())) {
      if (share.includes(name)) await fs.symlink(...sides(name), 'junction');
      // The workspace may hold the folder for temporary files.
      else if (path.join(from, name) !== path.dirname(copy)) await copyFolder(...sides(name));
    }
  }

  await copyFolder(source, copy);
}
