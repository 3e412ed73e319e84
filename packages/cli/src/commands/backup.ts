import { TierlineError } from '@tierline/core';
import { backupSqlite } from '@tierline/store-sqlite';
import type { Command } from 'commander';
import { isPostgres } from '../database/location.ts';
import { requireDatabase } from '../database/open-database.ts';
import type { Io } from '../terminal/terminal.ts';
import { plural } from '../terminal/text.ts';
import { type DatabaseFlags, dbOption, jsonOption, report } from './database-options.ts';
import { fileExists, parseName, usageError } from './options.ts';

interface BackupFlags extends DatabaseFlags {
  readonly force?: boolean;
}

async function runBackup(destination: string, flags: BackupFlags, io: Io): Promise<void> {
  const { db, force: overwrite = false } = flags;
  if (isPostgres(db))
    throw usageError('backup copies only SQLite files.', 'Back PostgreSQL up with pg_dump.');
  await requireDatabase(db);
  if (destination === '-') throw usageError('A backup cannot go to standard output.', 'Name a file.');
  const { bytes } = await backupSqlite(db, destination, { overwrite }).catch((error: unknown) => {
    const isTaken = TierlineError.is(error, 'conflict') && error.fix.includes('overwritten');
    throw isTaken ? fileExists(destination) : error;
  });
  report(
    io,
    flags,
    { db, destination, bytes },
    `Backed up ${db} to ${destination}: ${plural(bytes, 'byte')}.`,
  );
}

export function addBackupCommand(program: Command, io: Io): void {
  program
    .command('backup')
    .description('copy a whole database safely, even while it is in use')
    .argument('<destination>', 'the file to write; it is encrypted if the database is', parseName)
    .addOption(dbOption('the SQLite file'))
    .option('--force', 'replace the file if it exists')
    .addOption(jsonOption())
    .action((destination: string, flags: BackupFlags) => runBackup(destination, flags, io));
}
