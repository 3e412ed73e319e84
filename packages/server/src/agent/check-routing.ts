import type { RunOptions } from '@tierline/agent';
import { type ChatModel, type Session, TierlineError } from '@tierline/core';
import { createRouter, type Router } from '@tierline/providers';
import { HttpError } from '../http/errors.ts';

/** Only a router knows its models and routes. Any other failure is the run's to meet, and to record. */
export async function checkRouting(
  model: ChatModel | Router,
  session: Session,
  routing: RunOptions['routing'],
): Promise<void> {
  if (!routing) return;
  // A lone model would answer in place of whichever was named.
  const router = 'askAll' in model ? model : createRouter({ models: [model] });
  await router.plan(session, routing).catch((error: unknown) => {
    if (!TierlineError.is(error, 'invalid_option')) return;
    const path = String(error.facts.path).replace(/^input/, 'routing');
    throw new HttpError('invalid_request', `In the body, ${path} is not one that this server has.`, {
      fix: error.fix,
      facts: { in: 'body', path },
    });
  });
}
