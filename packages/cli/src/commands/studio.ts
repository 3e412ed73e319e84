import { type Command, InvalidArgumentError } from 'commander';
import { parsePort } from '../service/address.ts';
import { configOption, logLevelOption } from '../service/service-options.ts';
import type { StudioFlags } from '../studio/flags.ts';
import type { Io } from '../terminal/terminal.ts';
import { dbOption, ownerOption } from './database-options.ts';
import { parseCount, parseName } from './options.ts';

const DEFAULT_PORT = 8790;

function parseDollars(text: string): number {
  const amount = Number(/^\$?(\d+(?:\.\d+)?|\.\d+)$/.exec(text)?.[1]);
  if (amount > 0 && Number.isFinite(amount)) return amount;
  throw new InvalidArgumentError('Give US dollars above zero, such as 5 or 0.50.');
}

function addModels(text: string, earlier: readonly string[] = []): string[] {
  return [...new Set([...earlier, ...text.split(',').map((name) => parseName(name).trim())])];
}

export function addStudioCommand(program: Command, io: Io): void {
  program
    .command('studio')
    .summary('see what the model sees, and work with it, in your browser')
    .description(
      'Serve the Studio on this machine. For its chat, set ANTHROPIC_API_KEY, OPENAI_API_KEY or GEMINI_API_KEY, in .env or the environment.',
    )
    .addOption(dbOption('a SQLite file, created if need be, or a postgres:// URL'))
    .option('--port <number>', 'the port, or 0 for any free one', parsePort, DEFAULT_PORT)
    .addOption(ownerOption("the sessions'"))
    .option('--model <name>', 'offer this model; it can be repeated, and the first is the default', addModels)
    .option(
      '--workspace <folder>',
      'the folder that the model may read, and artifacts are applied to',
      parseName,
    )
    .option('--test <command>', 'the shell command that must pass before an artifact is applied', parseName)
    .option('--python', 'let the model run Python, and save tools')
    .option('--session-limit <dollars>', 'the most that a session may ever spend', parseDollars)
    .option('--project-limit <dollars>', 'the most that a project may ever spend', parseDollars)
    .option('--steps <number>', 'the most model calls in one run (default: 50)', parseCount)
    .option('--new-token', 'replace the saved token, so that earlier URLs stop working')
    .addOption(configOption())
    .addOption(logLevelOption('warn'))
    // The other commands start faster without the server.
    .action(async (flags: StudioFlags) => (await import('../studio/run-studio.ts')).runStudio(flags, io));
}
