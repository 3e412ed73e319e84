import { setImmediate } from 'node:timers/promises';
import type { Parser } from './parser.ts';

export type Outcome = 'taken' | 'refused' | { readonly fault: string };

const SHOWN_STACK_LINES = 5;
const LONGEST_MESSAGE = 10_000;

function describe(error: unknown): string {
  if (!(error instanceof Error)) return `a thrown ${typeof error}`;
  const frames = (error.stack ?? '').split('\n').filter((line) => /^ +at /.test(line));
  const own = [`${error.name}: ${error.message.slice(0, 200)}`, ...frames.slice(0, SHOWN_STACK_LINES)];
  return own.join('\n') + (error.cause ? `\ncaused by ${describe(error.cause)}` : '');
}

function checkRefusal(error: unknown, refusals: readonly string[]): void {
  const { code = '', fix, message = '' } = Object(error) as Record<string, string | undefined>;
  if (!refusals.includes(code) || !fix) throw error;
  if (message.length > LONGEST_MESSAGE) throw new Error('The refusal quotes too much.', { cause: error });
}

async function attempt(parser: Parser, input: unknown): Promise<Outcome> {
  const trial = await parser.start();
  const before = await trial.stored?.();
  let outcome: Outcome = 'taken';
  try {
    await trial.read(input);
  } catch (error) {
    checkRefusal(error, parser.refusals);
    if ((await trial.stored?.()) !== before)
      throw new Error('A refusal changed the store.', { cause: error });
    outcome = 'refused';
  }
  if (outcome === 'taken') await trial.use?.();
  await trial.end?.();
  return outcome;
}

/** Gives one input to a parser. */
export async function judge(parser: Parser, input: unknown): Promise<Outcome> {
  const outcome = await attempt(parser, input).catch((error: unknown) => ({ fault: describe(error) }));
  // A rejection that nobody handles ends the process now, and is not blamed on a later input.
  await setImmediate();
  const added = Object.keys(Object.prototype);
  for (const key of added) Reflect.deleteProperty(Object.prototype, key);
  return added.length > 0 ? { fault: `Every object now has the field ${added[0]}.` } : outcome;
}
