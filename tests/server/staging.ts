import { artifactsOf, savedToolsOf } from '@tierline/agent';
import type { Rig } from './harness.ts';
import { PRIVATE_WORD, SHARED_WORD, type Workspace } from './workspace.ts';

/** What the agent has left in a workspace, beside an artifact and a saved tool. */
export type Stage = 'idle' | 'waiting' | 'limited' | 'applied';

/** The model answers this prompt with a tool call. */
export const SEARCHING = 'Search for good.';

async function fill(rig: Rig, owner: string, id: string, project: string, word: string, stage: Stage) {
  const [caller, session] = [rig.as(owner), `/v1/sessions/${id}`];
  const place = rig.server.tierline.project(project, { owner });
  const artifact = await artifactsOf(place).save({ name: 'report.md', content: word });
  await savedToolsOf(place).save({ name: `${project}_tool`, description: word, code: `print("${word}")` });
  if (stage === 'applied') await caller.ok('POST', `/v1/projects/${project}/artifacts/${artifact.id}/apply`);
  if (stage === 'waiting') await caller.ok('POST', `${session}/tasks`, { prompt: word, stream: true });
  if (stage === 'limited')
    await caller.ok('POST', `${session}/runs`, { prompt: SEARCHING, limits: { steps: 1 }, stream: true });
  const [run] = (await caller.ok('GET', `${session}/runs`)).runs;
  return {
    artifactId: artifact.id,
    toolName: `${project}_tool`,
    runId: run?.id,
    approvalId: run?.approvals[0]?.id,
  };
}

export async function staged<Own extends Pick<Workspace, 'owner' | 'ids'>>(
  rig: Rig,
  workspace: Own,
  stage: Stage,
): Promise<Own> {
  const ids = await fill(rig, workspace.owner, 'chat', 'team', SHARED_WORD, stage);
  return { ...workspace, ids: { ...workspace.ids, ...ids } };
}

/** Runs and artifacts are numbered, so the private ones are the second of each. */
export async function stagedInPrivate(rig: Rig, workspace: Workspace): Promise<Workspace> {
  await fill(rig, workspace.owner, 'diary', 'home', PRIVATE_WORD, 'limited');
  const ids = await fill(rig, workspace.owner, 'diary', 'home', PRIVATE_WORD, 'waiting');
  return { ...workspace, privateIds: { ...workspace.privateIds, ...ids } };
}
