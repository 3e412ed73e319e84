import type { Agent, Limits } from '@tierline/agent';
import { type JournalEntry, type Session, TierlineError } from '@tierline/core';
import * as z from 'zod';

// An import brings a session's journal as its user wrote it, and the agent believes what it reads there.

/** The agent's own default. */
export const DEFAULT_STEPS = 50;

const RUN_KEY = /^run\/(\d+)$/;
const LIMITS = ['steps', 'timeMs', 'cost'] as const;

const amount = z.number().min(0);
const count = z.int().min(0);

/** What the agent counts on, or passes to the model. Other fields are kept as they are. */
const storedRun = z.looseObject({
  id: z.string(),
  kind: z.enum(['chat', 'task']),
  status: z.enum(['running', 'waiting', 'failed', 'limited', 'cancelled', 'done']),
  createdAt: z.number(),
  steps: count,
  cost: amount,
  timeMs: amount,
  limits: z.object({ steps: count, timeMs: amount, cost: amount }).partial(),
  // Any other key would take the place of the server's own options for the model.
  routing: z
    .object({ route: z.string(), models: z.array(z.string()), prefer: z.string() })
    .partial()
    .optional(),
  round: z.array(z.looseObject({ result: z.looseObject({ content: z.string() }).optional() })).optional(),
  unsettled: z.array(z.tuple([z.string(), count])).optional(),
  planningIds: z.array(z.string()).optional(),
  error: z.object({ code: z.string(), message: z.string() }).optional(),
});

function lowered(own: Limits, ceilings: Limits): Limits {
  const limits = { ...own, steps: own.steps ?? DEFAULT_STEPS };
  for (const limit of LIMITS) {
    const ceiling = ceilings[limit];
    if (ceiling !== undefined) limits[limit] = Math.min(limits[limit] ?? ceiling, ceiling);
  }
  return limits;
}

function soundRun(id: string, { value, updatedAt }: JournalEntry, ceilings: Limits): object {
  const { data } = storedRun.safeParse(value);
  if (data?.id === id) return { ...data, limits: lowered(data.limits, ceilings) };
  return {
    ...{
      id,
      kind: 'chat',
      status: 'cancelled',
      phase: 'executing',
      steps: 0,
      cost: 0,
      timeMs: 0,
      limits: {},
    },
    createdAt: updatedAt.getTime(),
    error: { code: 'export_damaged', message: 'The record of this run is not sound. Start another.' },
  };
}

function falseCount(): TierlineError {
  return new TierlineError('export_damaged', "This session's count of its runs is not sound.", {
    fix: 'Go on in a fork, which has the conversation and none of the runs.',
  });
}

/** The session, but each run that is read from its journal is sound, and within the server's limits. */
function withSoundRuns(session: Session, ceilings: Limits): Session {
  const { journal } = session;
  const vetted = <Value>(entry: JournalEntry<Value> | undefined): JournalEntry<Value> | undefined => {
    if (entry?.key === 'runs' && !count.safeParse(entry.value).success) throw falseCount();
    const [, id] = RUN_KEY.exec(entry?.key ?? '') ?? [];
    return entry && id !== undefined ? { ...entry, value: soundRun(id, entry, ceilings) as Value } : entry;
  };
  return {
    ...session,
    journal: {
      ...journal,
      get: async <Value>(key: string) => vetted(await journal.get<Value>(key)),
      async getAll<Value>(keys: readonly string[]) {
        const entries = await journal.getAll<Value>(keys);
        // Runs are numbered without gaps, and a search through a false count of them would never end.
        if (keys.length > 1 && keys.every((key, at) => RUN_KEY.test(key) && !entries[at])) throw falseCount();
        return entries.map(vetted);
      },
    },
  };
}

/** Without `resumeAll`, which finds its own sessions. */
export type WaryAgent = Omit<Agent, 'resumeAll'>;

/** It checks as it reads, so no import can come between a check and the work. */
export function waryAgent(agent: Agent, ceilings: Limits): WaryAgent {
  const wary =
    <Rest extends unknown[], Result>(call: (session: Session, ...rest: Rest) => Result) =>
    (session: Session, ...rest: Rest): Result =>
      call(withSoundRuns(session, ceilings), ...rest);
  return {
    run: wary(agent.run),
    task: wary(agent.task),
    regenerate: wary(agent.regenerate),
    approve: wary(agent.approve),
    reject: wary(agent.reject),
    cancel: wary(agent.cancel),
    resume: wary(agent.resume),
    getRun: wary(agent.getRun),
    runs: wary(agent.runs),
    close: agent.close,
  };
}
