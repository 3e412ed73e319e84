import { TierlineError } from '@tierline/core';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { FORMAT_NAMES, type FormatName, findFormatName, SUPPORTED_FORMATS } from '../input/formats.ts';
import type { InputOptions, Transcript } from '../input/transcript.ts';
import { type Io, printNote } from '../terminal/terminal.ts';

/** What every command that reads a conversation takes. */
export interface ConversationOptions extends InputOptions {
  readonly budget?: number;
  readonly oversize: 'throw' | 'clip';
}

export const FILE_HELP = 'a request body, transcript, message array or JSON Lines; - for standard input';

export function usageError(problem: string, fix: string): TierlineError {
  return new TierlineError('invalid_option', problem, { fix });
}

export function fileExists(path: string): TierlineError {
  return new TierlineError('conflict', `${JSON.stringify(path)} exists.`, {
    fix: 'Add --force to replace it, or choose another name.',
  });
}

export function warnOfInexactNumber({ inexactNumber }: Transcript, io: Io): void {
  if (inexactNumber) printNote(io, `Warning: the number ${inexactNumber}.`);
}

/** Takes 32000, 32,000, 32_000 and 32k. */
export function parseCount(text: string): number {
  const [, digits, thousands] = /^(\d+|\d{1,3}(?:[,_]\d{3})+)(k?)$/i.exec(text) ?? [];
  const count = Number(digits?.replace(/[,_]/g, '')) * (thousands ? 1000 : 1);
  if (Number.isSafeInteger(count) && count > 0) return count;
  throw new InvalidArgumentError('Give a whole number above zero.');
}

/** An unset shell variable gives an empty value, which must not pass for an option left out. */
export function parseName(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It must not be empty.');
  return text;
}

function parseFormat(text: string): FormatName {
  const name = findFormatName(text);
  if (!name) throw new InvalidArgumentError(SUPPORTED_FORMATS);
  return name;
}

export function budgetOption(help = "(default: from the model's window, or 126,000)"): Option {
  return new Option('--budget <tokens>', `the most input tokens in a request ${help}`).argParser(parseCount);
}

export function addConversationOptions(command: Command, oversize: ConversationOptions['oversize']): Command {
  return command
    .option('--format <name>', `${FORMAT_NAMES.join(', ')} (default: detected)`, parseFormat)
    .option('--model <name>', "the model to count for, in place of the file's", parseName)
    .addOption(
      new Option('--oversize <action>', 'what to do with a user message that cannot fit')
        .choices(['throw', 'clip'])
        .default(oversize),
    );
}
