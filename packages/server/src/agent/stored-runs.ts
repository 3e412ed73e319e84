import type { Agent, RunLimits } from '@tierline/agent';
import type { JournalEntry, Session } from '@tierline/core';

// A run stores its limits, and an import brings them as its user wrote them.

/** The agent's own default. */
export const DEFAULT_STEPS = 50;

export const LIMITS = ['steps', 'timeMs', 'cost'] as const;

/** The agent itself refuses a record that is not sound. */
function lowered<Value>(
  entry: JournalEntry<Value> | undefined,
  ceilings: RunLimits,
): JournalEntry<Value> | undefined {
  const own = entry?.key.startsWith('run/') && (entry.value as { limits?: RunLimits } | null)?.limits;
  if (!entry || !own) return entry;
  const limits = { ...own, steps: own.steps ?? DEFAULT_STEPS };
  for (const limit of LIMITS) {
    const ceiling = ceilings[limit];
    if (ceiling !== undefined) limits[limit] = Math.min(limits[limit] ?? ceiling, ceiling);
  }
  return { ...entry, value: { ...entry.value, limits } };
}

/** The session, but each run that is read from its journal is within the server's limits. */
function withCeilings(session: Session, ceilings: RunLimits): Session {
  const { journal } = session;
  return {
    ...session,
    journal: {
      ...journal,
      get: async <Value>(key: string) => lowered(await journal.get<Value>(key), ceilings),
      getAll: async <Value>(keys: readonly string[]) =>
        (await journal.getAll<Value>(keys)).map((entry) => lowered(entry, ceilings)),
    },
  };
}

/** Without `resumeAll`, which finds its own sessions. */
export type WaryAgent = Omit<Agent, 'resumeAll'>;

/** It checks as it reads, so no import can come between a check and the work. */
export function waryAgent(agent: Agent, ceilings: RunLimits): WaryAgent {
  const wary =
    <Rest extends unknown[], Result>(call: (session: Session, ...rest: Rest) => Result) =>
    (session: Session, ...rest: Rest): Result =>
      call(withCeilings(session, ceilings), ...rest);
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
