import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { type AddedPath, type AddPathOptions, addPath } from '@tierline/files';
import type { Command } from 'commander';
import { nameOf } from '../database/location.ts';
import { clone } from '../git/clone.ts';
import { parseRemote } from '../git/remote.ts';
import { describeFailure, unreadable } from '../input/read-source.ts';
import { withScratchFolder } from '../playback/scratch-folder.ts';
import { withProgressBar } from '../terminal/progress-bar.ts';
import { type Io, printNote, printResult } from '../terminal/terminal.ts';
import { drawAdded } from '../views/added-view.ts';
import { parseCount, parseName, usageError } from './options.ts';
import { addProjectOptions, type ProjectFlags, withProject } from './project-options.ts';

interface AddFlags extends ProjectFlags, Pick<AddPathOptions, 'as' | 'ignore' | 'maxFileBytes'> {
  readonly branch?: string;
}

function addFolder(path: string, flags: AddFlags, io: Io, defaults: AddPathOptions = {}): Promise<AddedPath> {
  const { as = defaults.as, ignore, maxFileBytes } = flags;
  return withProject(flags, io, (project) =>
    withProgressBar(io, { label: 'Indexing', total: 0, logs: true }, (draw) =>
      addPath(project, path, {
        ...defaults,
        as,
        ignore,
        maxFileBytes,
        onProgress: ({ done, total }) => draw(done, total),
      }),
    ),
  );
}

async function addTarget(target: string, flags: AddFlags, io: Io): Promise<AddedPath> {
  const remote = parseRemote(target);
  if (remote) {
    return withScratchFolder(async (folder) => {
      printNote(io, `Cloning ${remote.url}`);
      await clone(remote, folder, flags.branch, io);
      return addFolder(folder, flags, io, { as: remote.name, source: remote.url });
    });
  }
  if (flags.branch !== undefined) throw usageError('--branch is for a git URL.', 'Leave it out for a path.');
  // Before the database is opened, so that a typing mistake leaves none behind.
  await stat(target).catch((error: unknown) => {
    throw unreadable(JSON.stringify(target), describeFailure(error), 'Give a file, a folder or a git URL.');
  });
  return addFolder(target, flags, io);
}

async function runAdd(target: string, flags: AddFlags, io: Io): Promise<void> {
  const { db, project, json } = flags;
  const result = await addTarget(target, flags, io);
  // The database often lies in the folder, and is no news.
  const skipped = result.skipped.filter(
    ({ path }) => basename(path).replace(/-(?:wal|shm)$/, '') !== basename(db),
  );
  printResult(io, { db: nameOf(db), project, ...result, skipped }, json ? 'json' : drawAdded);
}

export function addAddCommand(program: Command, io: Io): void {
  const command = program
    .command('add')
    .description('index a file, a folder or a git repository, or bring it up to date')
    .argument('<path-or-git-url>', 'what to add; .gitignore is honoured')
    .option('--as <path>', 'its path in the project (default: its path from here, or its name)', parseName)
    .option(
      '--ignore <pattern>',
      'leave this out too, as in .gitignore; repeatable',
      (pattern: string, earlier: string[] = []) => [...earlier, pattern],
    )
    .option('--max-file-bytes <number>', 'skip larger files (default: 4 MiB)', parseCount)
    .option('--branch <name>', "the repository's branch or tag", parseName);
  addProjectOptions(command).action((target: string, flags: AddFlags) => runAdd(target, flags, io));
}
