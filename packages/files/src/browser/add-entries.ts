import type { AddedFiles, AddFilesOptions, NewFile, ProjectFiles } from '@tierline/core';
import { decodePatterns, IgnorePatterns } from '../ignore-patterns.ts';
import {
  BAD_NAME,
  isBadName,
  refuseContent,
  refuseFolder,
  refuseName,
  VERSION_CONTROL,
} from '../refusals.ts';
import type { Refusal, Skipped } from '../types.ts';
import type { FileEntry } from './entries.ts';

/** The engine's default. It is not imported, so that a page with only the client bundles no engine. */
const MAX_FILE_BYTES = 4 * 1024 * 1024;

export interface AddEntriesOptions extends Pick<AddFilesOptions, 'maxFileBytes' | 'signal'> {
  /** Called after each file that is read. */
  readonly onProgress?: ((progress: { readonly done: number; readonly path: string }) => void) | undefined;
}

export interface AddedEntries extends Omit<AddedFiles, 'skipped'> {
  readonly skipped: Skipped[];
  /** What a `.gitignore` or version control left out. What is inside such a folder is not listed. */
  readonly ignored: string[];
}

/** A `.gitignore`, and how many names lead to its folder. */
type Rules = readonly [depth: number, patterns: IgnorePatterns];

type Folder = Extract<FileEntry, { children: unknown }>;

const bytesOf = async (file: Blob): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());

function isIgnored(stack: readonly Rules[], names: readonly string[], isFolder: boolean): boolean {
  const verdicts = stack.map(([depth, patterns]) => patterns.ignores(names.slice(depth), isFolder));
  return verdicts.findLast((verdict) => verdict !== undefined) ?? false;
}

async function rulesAmong(entries: readonly FileEntry[], depth: number): Promise<Rules[]> {
  const found = entries.find(({ name }) => name === '.gitignore');
  if (!found || !('file' in found)) return [];
  return [[depth, new IgnorePatterns(decodePatterns(await bytesOf(await found.file())))]];
}

async function list(folder: Folder, depth: number): Promise<{ children: FileEntry[]; rules: Rules[] }> {
  const children = (await folder.children()).toSorted((one, other) => (one.name < other.name ? -1 : 1));
  return { children, rules: await rulesAmong(children, depth) };
}

function unreadable(error: unknown): Refusal {
  return { reason: 'unreadable', message: `it cannot be read (${Object(error).name})` };
}

async function read(entry: Exclude<FileEntry, Folder>, maxFileBytes: number): Promise<Uint8Array | Refusal> {
  const file = await entry.file();
  if (file.size > maxFileBytes)
    return { reason: 'too-large', message: `it is larger than ${maxFileBytes} bytes` };
  const bytes = await bytesOf(file);
  return refuseContent(new TextDecoder('latin1').decode(bytes)) ?? bytes;
}

/**
 * Adds files and folders that a page was given, to a project of the engine or of the client. It leaves out what
 * `addPath` does, and removes nothing. If it throws, some files may be in, each of them whole.
 */
export async function addEntries(
  project: Pick<ProjectFiles, 'addFiles'>,
  entries: readonly FileEntry[],
  { maxFileBytes = MAX_FILE_BYTES, signal, onProgress }: AddEntriesOptions = {},
): Promise<AddedEntries> {
  const skipped: Skipped[] = [];
  const ignored: string[] = [];
  let done = 0;

  async function* visit(
    entry: FileEntry,
    parents: readonly string[],
    stack: readonly Rules[],
  ): AsyncGenerator<NewFile> {
    const names = [...parents, entry.name];
    const path = names.join('/');
    const isFolder = 'children' in entry;
    const skip = (refusal: Refusal): undefined => void skipped.push({ path, ...refusal });
    if (signal?.aborted) return;
    if (isBadName(path)) return skip(BAD_NAME);
    if (VERSION_CONTROL.has(entry.name) || isIgnored(stack, names, isFolder)) return void ignored.push(path);
    const refusal = isFolder ? refuseFolder(names) : refuseName(names);
    if (refusal) return skip(refusal);
    if (isFolder) {
      const folder = await list(entry, names.length).catch(unreadable);
      if ('reason' in folder) return skip(folder);
      for (const child of folder.children) yield* visit(child, names, [...stack, ...folder.rules]);
      return;
    }
    const content = await read(entry, maxFileBytes).catch(unreadable);
    if ('reason' in content) return skip(content);
    yield { path, content };
    onProgress?.({ done: ++done, path });
  }

  async function* all(): AsyncGenerator<NewFile> {
    for (const entry of entries) yield* visit(entry, [], []);
  }

  const added = await project.addFiles(all(), { maxFileBytes, signal });
  return { ...added, skipped: [...skipped, ...added.skipped], ignored };
}
