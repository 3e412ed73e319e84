import { existsSync } from 'node:fs';
import { lstat, readFile } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { decodePatterns, IgnorePatterns } from './ignore-patterns.ts';

/** A `.gitignore` and its folder on disk. */
export class IgnoreRules {
  private readonly patterns: IgnorePatterns;

  constructor(
    private readonly folder: string,
    patterns: string,
  ) {
    this.patterns = new IgnorePatterns(patterns);
  }

  /** Undefined when no pattern matches. */
  ignores(location: string, isFolder: boolean): boolean | undefined {
    return this.patterns.ignores(relative(this.folder, location).split(sep), isFolder);
  }
}

/** The first rules that match decide. */
export function isIgnored(stack: readonly IgnoreRules[], location: string, isFolder: boolean): boolean {
  for (const rules of stack) {
    const verdict = rules.ignores(location, isFolder);
    if (verdict !== undefined) return verdict;
  }
  return false;
}

/** Like git, it follows no link. Throws when the file is there but unreadable. */
export async function readRules(folder: string, name = '.gitignore'): Promise<IgnoreRules[]> {
  const file = join(folder, name);
  if (!(await lstat(file).catch(() => undefined))?.isFile()) return [];
  return [new IgnoreRules(folder, decodePatterns(await readFile(file)))];
}

/** The rules that the repository around a folder has for it. None if they ignore it, since it was asked for by name. */
export async function inheritedRules(folder: string): Promise<IgnoreRules[]> {
  const chain = [folder];
  let top = folder;
  while (!existsSync(join(top, '.git'))) {
    if (dirname(top) === top) return [];
    top = dirname(top);
    chain.unshift(top);
  }
  const stack = await readRules(top, '.git/info/exclude');
  for (const child of chain.slice(1)) {
    stack.unshift(...(await readRules(dirname(child))));
    if (isIgnored(stack, child, true)) return [];
  }
  return stack;
}
