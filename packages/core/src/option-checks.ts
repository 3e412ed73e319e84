import type * as z from 'zod';
import { TierlineError } from './errors.ts';
import { hasMethods, schemas } from './option-schemas.ts';
import type { ChatModel } from './ports/chat-model.ts';
import type { Format } from './ports/format.ts';

export function invalidOption(path: string, problem: string, fix = 'Correct it.'): TierlineError {
  return new TierlineError('invalid_option', `The option ${path} ${problem}.`, { fix, facts: { path } });
}

/** Where a zod issue is, and what it says. */
export function describeIssue(issue: z.core.$ZodIssue): { path: string; problem: string } {
  const unknownKey = issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
  return {
    path: [...issue.path, ...unknownKey].join('.'),
    problem: unknownKey.length > 0 ? 'is unknown' : `is invalid (${issue.message})`,
  };
}

/** Throws `invalid_option`, naming the first option that is wrong or unknown. */
export function checkOptions(call: keyof typeof schemas, given: unknown): void {
  const issue = schemas[call].safeParse(given).error?.issues[0];
  if (!issue) return;
  const { path, problem } = describeIssue(issue);
  const known = `The options here are ${Object.keys(schemas[call].shape).join(', ')}.`;
  const isTopLevelName = issue.path.length === 0;
  throw invalidOption(path || 'argument', problem, isTopLevelName ? known : undefined);
}

export function checkChatModel(model: ChatModel): void {
  if (hasMethods(model, ['request', 'stream', 'textOf']) && typeof model.id === 'string') return;
  throw invalidOption(
    'model',
    'is not a chat model',
    "Pass one first, such as anthropicModel(client, 'claude-sonnet-4-5').",
  );
}

export function checkFormat(format: Format): void {
  if (hasMethods(format, ['split', 'decode', 'encode'])) return;
  throw invalidOption(
    'format',
    'is not a format',
    'Pass one first, such as anthropicMessages or openaiChat.',
  );
}
