import type { Agent, Run } from '@tierline/agent';
import type { Session } from '@tierline/core';
import { codedError } from '../errors.ts';
import type { Runs, SessionEvent } from './backend.ts';

/** Tells a run's frames as the server would. */
async function relay(run: Run, tell: (event: SessionEvent) => void): Promise<void> {
  const runId = run.id;
  let offset = 0;
  for await (const frame of run) {
    if (frame.type === 'text') {
      tell({ ...frame, runId, offset });
      offset += frame.text.length;
      continue;
    }
    if (offset > 0) tell({ type: 'text_end', runId });
    offset = 0;
    if (frame.type === 'tool') tell({ ...frame, runId });
    if (frame.type === 'artifact') tell(frame);
    // A run that lost its store could not log its end.
    if (frame.type === 'done') tell({ type: 'run', run: frame.run });
  }
}

export function localRuns(
  session: Session,
  agent: Agent | undefined,
  tell: (event: SessionEvent) => void,
): Runs {
  const begin = async (call: (agent: Agent) => Promise<Run | undefined>): Promise<Run> => {
    if (!agent)
      throw codedError('not_configured', 'This source has no agent to answer.', 'Give localSource an agent.');
    const run = await call(agent);
    if (!run)
      throw codedError('conflict', 'No run is interrupted, failed or limited.', 'Start a new one instead.');
    void relay(run, tell);
    return run;
  };
  return {
    start: (prompt, options) => begin((agent) => agent.run(session, prompt, options)),
    task: (prompt, options) => begin((agent) => agent.task(session, prompt, options)),
    regenerate: (options) => begin((agent) => agent.regenerate(session, options)),
    approve: (id, options) => begin((agent) => agent.approve(session, id, options)),
    reject: (id, options) => begin((agent) => agent.reject(session, id, options)),
    resume: (options) => begin((agent) => agent.resume(session, options)),
    cancel: async () => agent?.cancel(session),
    get: async () => agent?.getRun(session),
  };
}
