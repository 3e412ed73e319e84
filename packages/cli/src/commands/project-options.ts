import type { Project } from '@tierline/core';
import type { Command } from 'commander';
import { withDatabase } from '../database/open-database.ts';
import type { Io } from '../terminal/terminal.ts';
import { type DatabaseFlags, dbOption, jsonOption, ownerOption } from './database-options.ts';
import { parseName } from './options.ts';

/** What every command that works on a project's files takes. */
export interface ProjectFlags extends DatabaseFlags {
  readonly project: string;
}

export function addProjectOptions(command: Command): Command {
  return command
    .addOption(dbOption())
    .option('--project <id>', 'the project in that database', parseName, 'default')
    .addOption(ownerOption("the project's"))
    .addOption(jsonOption());
}

export function withProject<Result>(
  { db, project, owner }: ProjectFlags,
  io: Io,
  work: (project: Project) => Promise<Result>,
): Promise<Result> {
  return withDatabase({ db }, io, ({ tierline }) => work(tierline.project(project, { owner })));
}
