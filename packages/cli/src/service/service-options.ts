import { type Command, Option } from 'commander';
import { parseCount, parseName } from '../commands/options.ts';

const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

/** What `serve` and `worker` both take. */
export interface ServiceFlags {
  readonly db: string;
  readonly host: string;
  readonly config?: string;
  readonly concurrency?: number;
  readonly logLevel: (typeof LOG_LEVELS)[number];
}

export const configOption = (): Option =>
  new Option(
    '--config <file>',
    'a module whose default export has engine options, such as a summarizer, and agent',
  ).argParser(parseName);

export const logLevelOption = (level: ServiceFlags['logLevel']): Option =>
  new Option('--log-level <level>', 'for the JSON log on standard error').choices(LOG_LEVELS).default(level);

export function addServiceOptions(command: Command): Command {
  return command
    .option('--host <address>', 'the address to listen on', parseName, '127.0.0.1')
    .addOption(configOption())
    .option('--concurrency <number>', 'how many background jobs run at once (default: 4)', parseCount)
    .addOption(logLevelOption('info'));
}
