import { TierlineError } from '@tierline/core';
import { Command, CommanderError } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { addAddCommand } from './commands/add.ts';
import { addBackupCommand } from './commands/backup.ts';
import { takeDbFromEnvironment } from './commands/database-options.ts';
import { addExplainCommand } from './commands/explain.ts';
import { addExportCommand } from './commands/export.ts';
import { addFitCommand } from './commands/fit.ts';
import { addImportCommand } from './commands/import.ts';
import { addReplayCommand } from './commands/replay.ts';
import { addSearchCommand } from './commands/search.ts';
import { addServeCommand } from './commands/serve.ts';
import { addSessionsCommand } from './commands/sessions.ts';
import { addStudioCommand } from './commands/studio.ts';
import { addWorkerCommand } from './commands/worker.ts';
import { hidePasswords } from './database/location.ts';
import { UnwritableOutput } from './output/whole-file.ts';
import { type Io, printNote, screenOf } from './terminal/terminal.ts';
import { truncate } from './terminal/text.ts';

const FAILURE = 1;
const BAD_USAGE = 2;
/** A message may quote an argument of any length. */
const LONGEST_ERROR = 1000;

const EXAMPLES = `
Examples:
  tierline replay --sample
  tierline replay chat.json --budget 32000 --db chat.db
  tierline fit chat.json --budget 8000 > request.json
  tierline explain chat.json --budget 8000 --turn 40
  tierline add .
  tierline search where are retries configured
  tierline sessions --db chat.db
  tierline export support-42 --db chat.db -o support-42.json
  tierline import support-42.json --db other.db
  tierline backup copy.db --db chat.db
  tierline studio --db chat.db
  tierline serve --db chat.db --local
  tierline worker --db postgres://app@localhost/chat

TIERLINE_DB stands in for --db, and keeps a URL's password out of the arguments.
An encrypted database takes its keys from the environment: TIERLINE_KEYS (ID:KEY,
with commas between several), TIERLINE_CURRENT_KEY and TIERLINE_INDEX_KEY.`;

export function createProgram(io: Io): Command {
  const program = new Command('tierline')
    .description('Fit any conversation into a context window, and see what was kept and why.')
    .version(manifest.version)
    .addHelpText('after', EXAMPLES)
    .exitOverride()
    .hook('preAction', (_program, command) => takeDbFromEnvironment(command, io))
    .configureOutput({
      writeOut: (text) => io.stdout.write(text),
      writeErr: (text) => io.stderr.write(text),
      getOutHelpWidth: () => screenOf(io.stdout, io.env).columns,
      getErrHelpWidth: () => screenOf(io.stderr, io.env).columns,
      // `run` reports these like every other error.
      outputError: () => undefined,
    });
  addReplayCommand(program, io);
  addFitCommand(program, io);
  addExplainCommand(program, io);
  addAddCommand(program, io);
  addSearchCommand(program, io);
  addSessionsCommand(program, io);
  addExportCommand(program, io);
  addImportCommand(program, io);
  addBackupCommand(program, io);
  addStudioCommand(program, io);
  addServeCommand(program, io);
  addWorkerCommand(program, io);
  return program;
}

function describeError(error: unknown): { readonly code: string; readonly message: string } {
  if (TierlineError.is(error) || error instanceof UnwritableOutput) return error;
  if (error instanceof CommanderError) {
    const problem = error.message
      .replace(/^error: /, '')
      .replace('\n(Did', ' (did')
      .replace(/\.$/, '');
    return { code: 'invalid_option', message: `${problem}. See tierline --help.` };
  }
  return { code: 'unexpected', message: error instanceof Error ? error.message : String(error) };
}

/** Runs the command with these arguments, and resolves to its exit status. Never rejects. */
export async function run(args: readonly string[], io: Io): Promise<number> {
  try {
    await createProgram(io).parseAsync(args, { from: 'user' });
    return 0;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    // With no command, the help has been printed instead.
    if (error instanceof CommanderError && error.code === 'commander.help') return BAD_USAGE;
    const { code, message } = describeError(error);
    printNote(io, `tierline: ${code}: ${truncate(hidePasswords(message), LONGEST_ERROR)}`);
    return code === 'invalid_option' ? BAD_USAGE : FAILURE;
  }
}
