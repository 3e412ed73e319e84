import { stat, writeFile } from 'node:fs/promises';
import type { ExportOptions, Session } from '@tierline/core';
import { type Command, InvalidArgumentError } from 'commander';
import { isPostgres } from '../database/location.ts';
import { withExistingProject, withSession } from '../database/lookups.ts';
import { resolveLinks, writeWholeFile } from '../output/whole-file.ts';
import { type Io, printNote, printPieces } from '../terminal/terminal.ts';
import { plural } from '../terminal/text.ts';
import { addSessionOptions, type DatabaseFlags } from './database-options.ts';
import { fileExists, parseName, usageError } from './options.ts';

type Format = NonNullable<ExportOptions['format']>;

interface ExportFlags extends DatabaseFlags {
  readonly project?: string;
  readonly format?: Format;
  readonly output?: string;
  readonly force?: boolean;
}

const SQLITE_ENDINGS = ['', '-wal', '-shm', '-journal'];
/** It holds whole conversations in the clear. */
const OWNER_ONLY = 0o600;

function parseFormat(text: string): Format {
  if (/^json$/i.test(text)) return 'json';
  if (/^(?:markdown|md)$/i.test(text)) return 'markdown';
  throw new InvalidArgumentError('Give json or markdown.');
}

/** What a file is known by under any spelling or link. Undefined when its folder is missing. */
async function identityOf(path: string): Promise<string | undefined> {
  return stat(path, { bigint: true }).then(
    ({ dev, ino }) => `${dev}:${ino}`,
    () => resolveLinks(path).catch(() => undefined),
  );
}

async function refuseDatabase(output: string, db: string): Promise<void> {
  const database = await resolveLinks(db);
  const ours = await Promise.all(SQLITE_ENDINGS.map((ending) => identityOf(database + ending)));
  if (!ours.includes(await identityOf(output))) return;
  throw usageError(
    `${JSON.stringify(output)} is the database, or one of its side files.`,
    'Choose another --output.',
  );
}

async function save(
  pieces: AsyncIterable<string>,
  path: string,
  { db, force }: ExportFlags,
): Promise<number> {
  if (!isPostgres(db)) await refuseDatabase(path, db);
  const ifTaken = force ? undefined : fileExists(path);
  return writeWholeFile({ path, ifTaken }, async (draft) => {
    await writeFile(draft, pieces, { mode: OWNER_ONLY });
    return (await stat(draft)).size;
  });
}

function runExport(id: string | undefined, flags: ExportFlags, io: Io): Promise<void> {
  const { project, agent, output = '-' } = flags;
  const { format = /\.(?:md|markdown)$/i.test(output) ? 'markdown' : 'json' } = flags;
  const write = async (subject: Pick<Session, 'id' | 'export'>): Promise<void> => {
    const pieces = subject.export({ format });
    if (output === '-') return printPieces(io, pieces);
    const size = plural(await save(pieces, output, flags), 'byte');
    const kind = format === 'json' ? 'JSON' : 'Markdown';
    printNote(io, `Exported ${JSON.stringify(subject.id)} to ${output}: ${size} of ${kind}.`);
  };
  if (id !== undefined && project === undefined) return withSession(id, flags, io, write);
  if (id !== undefined || project === undefined)
    throw usageError("export takes either a session's id or --project.", 'tierline sessions lists them.');
  if (agent !== undefined)
    throw usageError("A project's export holds all of its agents.", 'Leave --agent out.');
  return withExistingProject(project, flags, io, write);
}

export function addExportCommand(program: Command, io: Io): void {
  const command = program
    .command('export')
    .description('write a session or a project as JSON to import, or Markdown to read')
    .argument('[session]', "the session's id", parseName)
    .option('--project <id>', 'a whole project instead: its sessions, files and memories', parseName)
    .option('-o, --output <file>', 'the file to write, never encrypted (default: standard output)', parseName)
    .option(
      '--format <name>',
      'json or markdown (default: markdown for a .md file, or else json)',
      parseFormat,
    )
    .option('--force', 'replace the file if it exists');
  addSessionOptions(command).action((id: string | undefined, flags: ExportFlags) => runExport(id, flags, io));
}
