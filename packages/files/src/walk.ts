import type { BigIntStats, Dirent } from 'node:fs';
import { lstat, readdir, realpath } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { unreadable } from './disk-refusals.ts';
import { IgnoreRules, inheritedRules, isIgnored, readRules } from './ignore-rules.ts';
import { pathWithin } from './project-paths.ts';
import { refuseFolder, refuseName, VERSION_CONTROL } from './refusals.ts';
import { versionOf } from './stamps.ts';
import type { AddPathOptions, Refusal } from './types.ts';

/** Every `name` is a path from the root, with `/`. The root's own is empty. */
export interface Listing {
  readonly files: { readonly name: string; readonly size: number; readonly version: string }[];
  readonly refused: Map<string, Refusal>;
  /** What is inside an ignored folder is not listed. */
  readonly ignored: Set<string>;
}

const SPECIAL: Refusal = { reason: 'unreadable', message: 'it is not a regular file' };

/** No link is followed: a target inside the root is reached under its own name. */
async function refuseLink(root: string, location: string): Promise<Refusal> {
  try {
    const target = pathWithin(root, await realpath(location));
    const message = target === undefined ? 'it links outside the folder' : `it links to ${target || '.'}`;
    return { reason: 'link', message };
  } catch (error) {
    const isLoop = (error as NodeJS.ErrnoException).code === 'ELOOP';
    return { reason: 'link', message: isLoop ? 'its links form a loop' : 'it is a broken link' };
  }
}

function listFile({ files, refused }: Listing, name: string, location: string, stats: BigIntStats): void {
  const refusal = stats.isFile() ? refuseName(location.split(sep)) : SPECIAL;
  if (refusal) refused.set(name, refusal);
  else files.push({ name, size: Number(stats.size), version: versionOf(stats) });
}

/** `root` is a real path. Throws only when the root itself cannot be read. */
export async function walk(root: string, { ignore = [], signal }: AddPathOptions): Promise<Listing> {
  const listing: Listing = { files: [], refused: new Map(), ignored: new Set() };
  const extra = ignore.length > 0 ? [new IgnoreRules(root, ignore.join('\n'))] : [];

  const visit = async (name: string, entry: Dirent, rules: readonly IgnoreRules[]): Promise<void> => {
    const location = join(root, name);
    if (isIgnored([...extra, ...rules], location, entry.isDirectory())) listing.ignored.add(name);
    else if (entry.isDirectory()) await listFolder(name, rules);
    else if (entry.isSymbolicLink()) listing.refused.set(name, await refuseLink(root, location));
    else listFile(listing, name, location, await lstat(location, { bigint: true }));
  };

  const listFolder = async (folder: string, inherited: readonly IgnoreRules[]): Promise<void> => {
    const location = join(root, folder);
    const refusal = refuseFolder(location.split(sep));
    if (refusal) return void listing.refused.set(folder, refusal);
    const entries = await readdir(location, { withFileTypes: true });
    const rules = [...(await readRules(location)), ...inherited];
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (signal?.aborted) return;
      if (VERSION_CONTROL.has(entry.name)) continue;
      const name = folder === '' ? entry.name : `${folder}/${entry.name}`;
      await visit(name, entry, rules).catch((error: unknown) => listing.refused.set(name, unreadable(error)));
    }
  };

  const stats = await lstat(root, { bigint: true });
  if (stats.isDirectory()) await listFolder('', await inheritedRules(root));
  else listFile(listing, '', root, stats);
  return listing;
}
