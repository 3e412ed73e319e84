import type { Command } from 'commander';
import { withExistingProject } from '../database/lookups.ts';
import { withExistingDatabase } from '../database/open-database.ts';
import { type Io, printResult } from '../terminal/terminal.ts';
import { formatAge, parseAge } from '../terminal/time.ts';
import { drawRetention } from '../views/sessions-view.ts';
import { type DatabaseFlags, dbOption, jsonOption, ownerOption, report } from './database-options.ts';
import { parseName, usageError } from './options.ts';

interface PolicyFlags extends DatabaseFlags {
  readonly project: string;
  readonly maxAge?: number;
}

interface PruneFlags extends DatabaseFlags {
  readonly project?: string;
  readonly allOwners?: boolean;
  readonly dryRun?: boolean;
}

async function runPolicy(flags: PolicyFlags, io: Io): Promise<void> {
  const { project: id, maxAge } = flags;
  const { maxAgeMs } = await withExistingProject(id, flags, io, async (project) => {
    if (maxAge !== undefined)
      await project.setRetention({ maxAgeMs: Number.isFinite(maxAge) ? maxAge : undefined });
    return project.retention();
  });
  const term =
    maxAgeMs === undefined
      ? 'for good.'
      : `for ${formatAge(maxAgeMs)} after their last change. Older ones stay until you run tierline sessions prune.`;
  const result = { project: id, maxAgeMs: maxAgeMs ?? null };
  report(io, flags, result, `The project ${JSON.stringify(id)} keeps its sessions ${term}`);
}

async function runPrune(flags: PruneFlags, io: Io): Promise<void> {
  const { db, owner, project, allOwners, dryRun = false, json } = flags;
  if (allOwners && owner !== undefined)
    throw usageError('--owner contradicts --all-owners.', 'Give one of them.');
  const outcome = await withExistingDatabase({ db }, io, ({ tierline }) =>
    tierline.applyRetention({ dryRun, project, ...(!allOwners && { owner }) }),
  );
  printResult(io, { dryRun, ...outcome }, json ? 'json' : drawRetention);
}

export function addRetentionCommands(sessions: Command, io: Io): void {
  const subcommand = (name: string, description: string): Command =>
    sessions
      .command(name)
      .description(description)
      .addOption(dbOption())
      .addOption(ownerOption("the project's"))
      .addOption(jsonOption());

  subcommand('retention', 'show or set how long a project keeps its sessions')
    .requiredOption('--project <id>', 'the project (required)', parseName)
    .option('--max-age <age>', 'set it, from the last change: 12h, 30d, 8w, 1y or forever', parseAge)
    .action((flags: PolicyFlags) => runPolicy(flags, io));
  subcommand('prune', "apply retention: delete the sessions past their project's maximum age")
    .option('--project <id>', 'only this project', parseName)
    .option('--all-owners', "every owner's projects")
    .option('--dry-run', 'show what would go, and delete nothing')
    .action((flags: PruneFlags) => runPrune(flags, io));
}
