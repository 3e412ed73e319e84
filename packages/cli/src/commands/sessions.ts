import type { SessionListOptions } from '@tierline/core';
import { type Command, Option } from 'commander';
import { flagFor, otherOwners } from '../database/lookups.ts';
import { type Database, withExistingDatabase } from '../database/open-database.ts';
import { type Io, printResult } from '../terminal/terminal.ts';
import { drawSessions } from '../views/sessions-view.ts';
import { type DatabaseFlags, dbOption, jsonOption, ownerOption, report } from './database-options.ts';
import { parseCount, parseName, usageError } from './options.ts';
import { addRetentionCommands } from './retention.ts';
import { addSessionCommands } from './session.ts';

interface ListFlags extends DatabaseFlags, Pick<SessionListOptions, 'project' | 'limit' | 'cursor'> {
  readonly search?: string;
  readonly archived?: boolean;
  readonly all?: boolean;
}

/** Why the list is empty, and where there is something to see. */
async function explainEmpty(database: Database, options: SessionListOptions): Promise<string[]> {
  const { owner, cursor } = options;
  const hasAny = async (filter: SessionListOptions): Promise<boolean> =>
    (await database.tierline.sessions({ ...filter, archived: 'all', limit: 1 })).sessions.length > 0;
  if (cursor !== undefined) return ['There are no more sessions.'];
  if (options.archived === false && (await hasAny(options)))
    return ['There are only archived sessions. Add --archived to see them.'];
  if (await hasAny({ owner })) return ['No session matches. Try --all, with no other filter.'];
  const others = await otherOwners(database, owner);
  if (others.length === 0) return [`There are no sessions in ${database.name}.`];
  return [
    `There are no sessions ${owner === undefined ? 'without an owner' : `of ${JSON.stringify(owner)}`} in ${database.name}.`,
    `Other owners have some. Try ${others.map((other) => flagFor('owner', other)).join(', or ')}.`,
  ];
}

function runList(flags: ListFlags, io: Io): Promise<void> {
  const { db, owner, project, agent, search: query, limit, cursor, json } = flags;
  const archived = flags.all ? 'all' : flags.archived === true;
  const options: SessionListOptions = { owner, project, agent, query, archived, limit, cursor };
  return withExistingDatabase({ db }, io, async (database) => {
    const page = await database.tierline.sessions(options);
    if (json) printResult(io, { ...page, cursor: page.cursor ?? null }, 'json');
    else if (page.sessions.length > 0) printResult(io, page, drawSessions);
    else report(io, flags, page, ...(await explainEmpty(database, options)));
  });
}

/** Commander gives `sessions` its own options wherever they stand. One that the subcommand lacks is refused, not ignored. */
function handOptionsDown(sessions: Command, subcommand: Command): void {
  for (const option of sessions.options) {
    const name = option.attributeName();
    if (sessions.getOptionValueSource(name) !== 'cli') continue;
    if (!subcommand.options.some(({ long }) => long === option.long)) {
      const command = `sessions ${subcommand.name()}`;
      throw usageError(`${command} takes no ${option.long}.`, `See tierline ${command} --help.`);
    }
    subcommand.setOptionValueWithSource(name, sessions.getOptionValue(name), 'cli');
  }
}

export function addSessionsCommand(program: Command, io: Io): void {
  const sessions = program
    .command('sessions')
    .summary('list, show, rename, archive and delete sessions')
    .description('List the sessions in a database, the most recently changed first, or act on them.')
    .addOption(dbOption())
    .addOption(ownerOption("the sessions'"))
    .option('--search <words>', 'only those with these words in the id, name, goal, model or a message')
    .option('--project <id>', 'only those of this project', parseName)
    .option('--agent <id>', 'only those of this agent', parseName)
    .option('--archived', 'only archived sessions')
    .addOption(new Option('--all', 'archived sessions too').conflicts('archived'))
    .option('--limit <number>', 'the most to list, up to 1,000 (default: 20)', parseCount)
    .option('--cursor <cursor>', 'go on from where an earlier list ended', parseName)
    .addOption(jsonOption())
    .helpCommand(true)
    .hook('preSubcommand', handOptionsDown);
  addSessionCommands(sessions, io);
  addRetentionCommands(sessions, io);
  // Only now, or the subcommands would inherit it.
  sessions.allowExcessArguments().action((flags: ListFlags, { args: [word] }: Command) => {
    if (word === undefined) return runList(flags, io);
    throw usageError(
      `sessions has no command ${JSON.stringify(word)}.`,
      'To see one session, use tierline sessions show ID; to search, --search; or see tierline sessions --help.',
    );
  });
}
