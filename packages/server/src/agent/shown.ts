import type { AgentFrame, RunInfo } from '@tierline/agent';
import { wordsFor } from '../http/errors.ts';
import type { Frame } from '../live/frames.ts';

/** What users are told of runs. */
export interface Shown {
  run(run: RunInfo): RunInfo;
  frame(frame: AgentFrame): Frame;
}

/** Without `showCauses` it leaves out a provider's own words, which may name the server's account or addresses. */
export function createShown(showCauses: boolean): Shown {
  const shownRun = (run: RunInfo): RunInfo =>
    run.error ? { ...run, error: { code: run.error.code, message: wordsFor(run.error, showCauses) } } : run;
  return {
    run: shownRun,
    frame(frame) {
      if (frame.type === 'fallback' && !showCauses)
        return { ...frame, message: 'The model before it failed.' };
      return 'run' in frame ? { ...frame, run: shownRun(frame.run) } : frame;
    },
  };
}
