import * as z from 'zod';
import { port, whole, words } from '../check.ts';

const MOST_CONCURRENCY = 64;

const isList = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && (Symbol.iterator in value || Symbol.asyncIterator in value);

export const bulkSettings = z.strictObject({
  model: z.union(
    [port('a chat model', 'request', 'stream'), port('the router', 'ask')],
    'expected a chat model or the router',
  ),
  budget: whole.optional(),
  maxOutputTokens: whole.optional(),
  concurrency: whole.max(MOST_CONCURRENCY).optional(),
  keepRecords: z.boolean().optional(),
  keepPacks: z.boolean().optional(),
});

export const bulkOptions = bulkSettings.extend({
  tierline: port('what createTierline gives', 'session', 'project'),
  session: port('a session', 'ask', 'charge'),
  id: z.string().min(1).max(512),
  records: z.custom(isList, 'expected an array or an async iterable'),
  instruction: words,
  log: z.boolean().optional(),
  signal: port('an AbortSignal', 'throwIfAborted', 'addEventListener').optional(),
});
