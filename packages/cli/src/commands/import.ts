import { existsSync } from 'node:fs';
import { type Imported, type ImportOptions, TierlineError } from '@tierline/core';
import type { Command } from 'commander';
import { isPostgres, nameOf } from '../database/location.ts';
import { withDatabase } from '../database/open-database.ts';
import { streamText } from '../input/stream-text.ts';
import { writeWholeFile } from '../output/whole-file.ts';
import { type Io, printNote, printResult } from '../terminal/terminal.ts';
import { drawImported } from '../views/imported-view.ts';
import { type DatabaseFlags, dbOption, jsonOption } from './database-options.ts';
import { parseCount, parseName } from './options.ts';

interface ImportFlags extends Pick<DatabaseFlags, 'db' | 'json'> {
  /** False for --no-owner. */
  readonly owner?: string | false;
  readonly id?: string;
  readonly maxBytes?: number;
}

/** A new database takes its name only when the import is whole, so there is never one to clear away under a host. */
function intoNewDatabase(db: string, importInto: (path: string) => Promise<Imported>): Promise<Imported> {
  const conflict = (problem: string, fix: string): TierlineError =>
    new TierlineError('conflict', `Nothing was imported: ${problem}.`, { fix });
  // SQLite would play it into the new file.
  const leftover = [`${db}-wal`, `${db}-journal`].find(existsSync);
  if (leftover !== undefined)
    throw conflict(
      `${JSON.stringify(leftover)} is left from an earlier database`,
      'Remove it, or choose another --db.',
    );
  const ifTaken = conflict(`another program created ${JSON.stringify(db)} meanwhile`, 'Try again.');
  return writeWholeFile({ path: db, ifTaken }, importInto);
}

async function runImport(file: string, flags: ImportFlags, io: Io): Promise<void> {
  const { db, owner, id, maxBytes, json } = flags;
  // Without the key, the export's own owner holds.
  const options: ImportOptions = { id, ...(owner !== undefined && { owner: owner || undefined }) };
  const limits = maxBytes === undefined ? {} : { importBytes: maxBytes };
  const importInto = (path: string): Promise<Imported> =>
    withDatabase({ db: path, limits }, io, ({ tierline }) =>
      tierline.import(streamText(file, io.stdin), options),
    );
  try {
    const imported = await (isPostgres(db) || existsSync(db)
      ? importInto(db)
      : intoNewDatabase(db, importInto));
    printResult(io, { db: nameOf(db), ...imported }, json ? 'json' : drawImported);
    if (id !== undefined && imported.sessions.some((session) => session.id !== id))
      printNote(io, 'Warning: --id was not used, because the database already has this session.');
  } catch (error) {
    if (!TierlineError.is(error, 'limit_exceeded') || error.facts.limit !== 'importBytes') throw error;
    throw new TierlineError(
      error.code,
      `Nothing was imported: the export is over ${error.facts.max} bytes.`,
      {
        fix: 'Raise --max-bytes.',
      },
    );
  }
}

export function addImportCommand(program: Command, io: Io): void {
  program
    .command('import')
    .description('read a JSON export into a database, all of it or nothing')
    .argument('<file>', 'what tierline export wrote; - for standard input')
    .addOption(dbOption('a SQLite file, created if need be, or a postgres:// URL'))
    .option('--owner <id>', "give it all to this owner (default: the export's own)", parseName)
    .option('--no-owner', 'give it to no owner')
    .option('--id <id>', 'another id, for the export of one session', parseName)
    .option('--max-bytes <number>', 'refuse a larger export (default: 1 GiB)', parseCount)
    .addOption(jsonOption())
    .action((file: string, flags: ImportFlags) => runImport(file, flags, io));
}
