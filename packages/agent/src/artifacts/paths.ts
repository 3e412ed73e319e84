import { TierlineError } from '@tierline/core';

/** In the workspace only while an apply is under way, or after one was killed. */
export const STATE_FOLDER = '.tierline-apply';
const MAX_PATH_LENGTH = 512;
const RESERVED = new Set(['.git', 'git~1', STATE_FOLDER, 'tierli~1']);

export function outside(path: string, cause: string): TierlineError {
  const shown = JSON.stringify(path.slice(0, MAX_PATH_LENGTH));
  return new TierlineError('outside_workspace', `The path ${shown} is refused: ${cause}.`, {
    fix: 'Give the path of a plain file below the workspace root, such as "src/app.ts".',
    facts: { path },
  });
}

/** The name that Windows or macOS would take this one for. */
export function foldName(name: string): string {
  const [stem = ''] = name.replace(/\p{Cf}/gu, '').split(':');
  return stem
    .replace(/(?<![. ])[. ]+$/, '')
    .normalize('NFKC')
    .toLowerCase();
}

/** The names in a path that cannot leave its root by spelling alone. */
export function namesOf(path: string): string[] {
  if (path.length > MAX_PATH_LENGTH) throw outside(path, `it is longer than ${MAX_PATH_LENGTH} characters`);
  if (/[\p{Cc}\p{Cs}]/u.test(path)) throw outside(path, 'it holds a control character');
  const names = path.split(/[\\/]/).filter((name) => name !== '' && name !== '.');
  if (/^[\\/]/.test(path) || /^[a-z]:/i.test(names[0] ?? '')) throw outside(path, 'it is absolute');
  if (names.some((name) => /^\.\.[. ]*$/.test(name))) throw outside(path, 'it holds ".."');
  return names;
}

export const isReserved = (name: string): boolean => RESERVED.has(foldName(name));

/** The one spelling of a folder that artifacts may touch, with `''` for the root. Throws `outside_workspace`. */
export function folderPath(path: string): string {
  const names = namesOf(path);
  const reserved = names.find(isReserved);
  if (reserved) throw outside(path, `${reserved} is off limits`);
  return names.join('/');
}

export function filePath(path: string): string {
  const normal = folderPath(path);
  if (normal === '') throw outside(path, 'it names no file');
  return normal;
}

/** `a` and `a/b` for `a/b/c`. */
export function foldersAbove(path: string): string[] {
  const names = path.split('/');
  return names.slice(1).map((_, index) => names.slice(0, index + 1).join('/'));
}
