import { constants } from 'node:fs';
import { readFile, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { DEFAULT_MAX_FILE_BYTES, type NewFile, type ProjectFiles, TierlineError } from '@tierline/core';
import { checkArguments, checkNotAborted, invalid } from './checks.ts';
import { refuseOpenDatabase, unreadable } from './disk-refusals.ts';
import { defaultPath, joinPath } from './project-paths.ts';
import { BAD_NAME, isBadName, refuseContent } from './refusals.ts';
import { nameUnder, type Survey, staleFiles } from './stale-files.ts';
import { formatStamp, originOf, parseStamp } from './stamps.ts';
import type { AddedPath, AddPathOptions, Refusal } from './types.ts';
import { walk } from './walk.ts';

/** In case a link or a pipe has taken the file's place since it was listed. */
const READ_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

async function surveyPath(path: string, options: AddPathOptions): Promise<Survey & { root: string }> {
  try {
    const root = await realpath(path);
    const prefix = joinPath(options.as ?? defaultPath(path, root));
    return { ...(await walk(root, options)), root, prefix, source: options.source ?? root };
  } catch (cause) {
    throw new TierlineError(
      'unreadable_file',
      `Cannot read ${JSON.stringify(path)}: ${unreadable(cause).message}.`,
      {
        fix: 'Give the path of a readable file or folder.',
        facts: { path },
        cause,
      },
    );
  }
}

async function read(location: string): Promise<Buffer | Refusal> {
  try {
    const content = refuseOpenDatabase(location) ?? (await readFile(location, { flag: READ_FLAGS }));
    return 'reason' in content ? content : (refuseContent(content.toString('latin1')) ?? content);
  } catch (error) {
    return unreadable(error);
  }
}

/**
 * Brings a project up to date with a file or folder. Files whose size and times are unchanged are not read.
 * Throws `unreadable_file` when `path` is missing or is a folder that cannot be listed.
 */
export async function addPath(
  project: ProjectFiles,
  path: string,
  options: AddPathOptions = {},
): Promise<AddedPath> {
  checkArguments(project, path, options);
  const { maxFileBytes = DEFAULT_MAX_FILE_BYTES, onProgress, signal } = options;
  const known = new Map((await project.files()).map((file) => [file.path, file]));
  const survey = await surveyPath(path, options);
  const { root, prefix, source, files, refused } = survey;
  if (prefix === '' && files[0]?.name === '') throw invalid('options.as', 'must not be empty for a file');
  checkNotAborted(signal);

  const untouched: string[] = [];
  let done = 0;
  const report = (): void => onProgress?.({ done, total: files.length });

  async function* changedFiles(): AsyncGenerator<NewFile> {
    for (const { name, size, version: seen } of files) {
      checkNotAborted(signal);
      done++;
      const path = joinPath(prefix, name);
      const origin = originOf(source, name);
      // Each copy has new times.
      const version = options.source === undefined ? seen : '';
      const last = parseStamp(known.get(path)?.stamp);
      if (isBadName(path)) {
        refused.set(name, BAD_NAME);
      } else if (size > maxFileBytes) {
        refused.set(name, { reason: 'too-large', message: `it is larger than ${maxFileBytes} bytes` });
      } else if (version !== '' && version === last.version && origin === last.origin) {
        untouched.push(path);
      } else {
        const content = await read(join(root, name));
        const depth = name === '' ? 0 : name.split('/').length;
        if ('reason' in content) refused.set(name, content);
        else yield { path, content, stamp: formatStamp({ origin, depth, version }) };
      }
    }
  }

  report();
  const result = await project.addFiles(changedFiles(), {
    maxFileBytes,
    signal,
    onProgress: () => done < files.length && report(),
  });
  for (const { path, ...refusal } of result.skipped) refused.set(nameUnder(prefix, path) as string, refusal);
  const removed = await project.removeFiles(staleFiles(known.values(), survey));
  if (files.length > 0) report();
  return {
    added: result.added,
    updated: result.updated,
    unchanged: [...untouched, ...result.unchanged].sort(),
    removed,
    skipped: [...refused]
      .map(([name, refusal]) => ({ path: [prefix, name].filter(Boolean).join('/') || '.', ...refusal }))
      .sort((a, b) => (a.path < b.path ? -1 : 1)),
  };
}
