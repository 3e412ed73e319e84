import type { AgentFrame, RunInfo } from '@tierline/agent';
import { wordsFor } from '../http/errors.ts';
import type { Frame } from '../live/frames.ts';

/** Without a provider's own words, which may name the server's account or addresses. */
export function shownRun(run: RunInfo): RunInfo {
  return run.error ? { ...run, error: { code: run.error.code, message: wordsFor(run.error) } } : run;
}

export function shownFrame(frame: AgentFrame): Frame {
  if (frame.type === 'fallback') return { ...frame, message: 'The model before it failed.' };
  return 'run' in frame ? { ...frame, run: shownRun(frame.run) } : frame;
}
