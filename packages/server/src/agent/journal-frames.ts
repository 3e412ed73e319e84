import { type Artifact, artifactsOf } from '@tierline/agent';
import { type Session, type Tierline, TierlineError } from '@tierline/core';
import type { Frame, ReadJournal } from '../live/frames.ts';
import type { Shown } from './shown.ts';
import type { WaryAgent } from './stored-runs.ts';

/** Artifacts are in their project's journal. This note in the session's gives its readers a cursor for the change. */
export async function noteArtifact(session: Session, { id, createdAt }: Artifact): Promise<void> {
  await session.journal.write([{ key: `artifact/${id}`, value: createdAt.getTime() }]);
}

async function artifactFrame(tierline: Tierline, session: Session, id: string): Promise<Frame | undefined> {
  const [{ project }, note] = await Promise.all([session.info(), session.journal.get(`artifact/${id}`)]);
  if (project === undefined) return undefined;
  const artifact = await artifactsOf(tierline.project(project, { owner: session.owner })).get(id);
  // After a move, the id is that of another project's artifact.
  return artifact.createdAt.getTime() === note?.value ? { type: 'artifact', artifact } : undefined;
}

/** Each frame holds its subject as it is now. Other keys are their program's own. */
export function journalFrames(tierline: Tierline, agent: WaryAgent, shown: Shown): ReadJournal {
  return async (session, key) => {
    const [, kind, id = ''] = /^(run|artifact)\/(\w{1,32})$/.exec(key) ?? [];
    try {
      if (kind === 'artifact') return await artifactFrame(tierline, session, id);
      const run = kind === 'run' && (await agent.getRun(session, id));
      return run ? { type: 'run', run: shown.run(run) } : undefined;
    } catch (error) {
      // A reader takes `not_found` for the end of its session.
      if (TierlineError.is(error, 'not_found') && error.facts.kind !== 'session') return undefined;
      throw error;
    }
  };
}
