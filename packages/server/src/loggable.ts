import { TierlineError } from '@tierline/core';

/** What a log may hold of a failure. Only a store's words are known to be free of content. */
export function loggable(error: unknown): Record<string, unknown> {
  if (TierlineError.is(error))
    return { code: error.code, ...(/^store_|^wrong_key$/.test(error.code) && { message: error.message }) };
  if (!(error instanceof Error)) return { type: typeof error };
  const { name, stack = '', message } = error;
  const frames = stack.slice(stack.indexOf(message) + message.length).split('\n');
  return { type: name, frames: frames.filter((line) => /^\s+at /.test(line)).map((line) => line.trim()) };
}
