import { type Command, Option } from 'commander';
import { DB_VARIABLE } from '../database/location.ts';
import { type Io, printResult } from '../terminal/terminal.ts';
import { paragraphs } from '../views/section.ts';
import { parseName } from './options.ts';

/** What the commands that work on a database take. */
export interface DatabaseFlags {
  readonly db: string;
  readonly owner?: string;
  readonly agent?: string;
  readonly json?: boolean;
}

export const dbOption = (help = 'a SQLite file or a postgres:// URL'): Option =>
  new Option('--db <file-or-url>', help)
    .argParser(parseName)
    .default('tierline.db', `$${DB_VARIABLE}, or tierline.db`);

/** Commander's own `env` would read the process's variables, not those of `io`. */
export function takeDbFromEnvironment(command: Command, { env }: Io): void {
  if (env[DB_VARIABLE] && command.getOptionValueSource('db') === 'default')
    command.setOptionValueWithSource('db', env[DB_VARIABLE], 'env');
}

export const ownerOption = (whose: string): Option =>
  new Option('--owner <id>', `${whose} owner, if your program gives one`).argParser(parseName);

export const jsonOption = (): Option => new Option('--json', 'print one JSON document');

/** The options that say where a session is. */
export function addSessionOptions(command: Command): Command {
  return command
    .addOption(dbOption())
    .addOption(ownerOption("the session's"))
    .option('--agent <id>', "the session's agent, if your program gives one", parseName);
}

/** Prints a result as JSON, or else these sentences about it. */
export function report(
  io: Io,
  { json }: Pick<DatabaseFlags, 'json'>,
  result: object,
  ...sentences: string[]
): void {
  printResult(io, result, json ? 'json' : (_result, screen) => paragraphs(sentences, screen));
}
