import { type JournalEntry, TierlineError } from '@tierline/core';
import * as z from 'zod';
import type { RunRecord } from './run-record.ts';

// An import brings a session's journal as its sender wrote it.

const amount = z.number().min(0);
const count = z.int().min(0);

/** What the loop counts on, or passes to the model. Other fields are kept as they are. */
const storedRun = z.looseObject({
  id: z.string(),
  kind: z.enum(['chat', 'task']),
  status: z.enum(['running', 'waiting', 'failed', 'limited', 'cancelled', 'done']),
  createdAt: z.number(),
  steps: count,
  cost: amount,
  timeMs: amount,
  limits: z.object({ steps: count, timeMs: amount, cost: amount }).partial(),
  // Any other key would take the place of the agent's own options for the model.
  routing: z
    .object({ route: z.string(), models: z.array(z.string()), prefer: z.string() })
    .partial()
    .optional(),
  round: z.array(z.looseObject({ result: z.looseObject({ content: z.string() }).optional() })).optional(),
  unsettled: z.array(z.tuple([z.string(), count])).optional(),
  planningIds: z.array(z.string()).optional(),
  error: z.object({ code: z.string(), message: z.string() }).optional(),
});

/** One that is not sound reads as cancelled, so that its session can go on. */
export function readRecord(id: string, { value, updatedAt }: JournalEntry): RunRecord {
  const { data } = storedRun.safeParse(value);
  if (data?.id === id) return data as unknown as RunRecord;
  return {
    ...{ id, kind: 'chat', status: 'cancelled', phase: 'executing' },
    ...{ steps: 0, cost: 0, timeMs: 0, limits: {}, createdAt: updatedAt.getTime() },
    error: { code: 'export_damaged', message: 'The record of this run is not sound. Start another.' },
  };
}

export function falseCount(): TierlineError {
  return new TierlineError('export_damaged', "This session's count of its runs is not sound.", {
    fix: 'Go on in a fork, which has the conversation and none of the runs.',
  });
}

export function readCount(entry: JournalEntry | undefined): number {
  const { data } = count.safeParse(entry?.value ?? 0);
  if (data === undefined) throw falseCount();
  return data;
}
