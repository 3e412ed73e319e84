import type { Caller, Rig } from './harness.ts';

/** In all that the owner wrote. */
export const SHARED_WORD = 'zanzibar';
/** In what the owner has not shared. */
export const PRIVATE_WORD = 'quokka';

export const chatRequest = (content: string) => ({
  format: 'openai-chat',
  request: { model: 'gpt-4o', messages: [{ role: 'user', content }] },
  history: 'new',
});

export const chatReply = (content: string) => ({
  format: 'openai-chat',
  reply: {
    model: 'gpt-4o',
    choices: [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', content } }],
    usage: { prompt_tokens: 50, completion_tokens: 5 },
  },
});

/** Of things in one session. */
export interface Ids {
  readonly itemId: string;
  readonly packId: string;
  readonly checkpointId: string;
  readonly memoryId: string;
  readonly projectMemoryId: string;
}

/** The session `chat` in the shared project `team`, and the session `diary` in the project `home`. */
export interface Workspace {
  readonly owner: string;
  readonly editor: string;
  readonly viewer: string;
  readonly ids: Ids;
  readonly privateIds: Ids;
}

export async function fillSession(owner: Caller, id: string, project: string, word: string): Promise<Ids> {
  const session = `/v1/sessions/${id}`;
  await owner.ok('POST', '/v1/sessions', { id, project, goal: word });
  const files = [{ path: 'notes.md', content: `The harbour password is ${word}.` }];
  await owner.ok('POST', `/v1/projects/${project}/files`, { files });
  const projectMemory = await owner.ok('POST', `/v1/projects/${project}/memories`, {
    text: `harbour ${word}`,
  });
  await owner.ok('PUT', `${session}/pinned-files?path=notes.md`);
  const { pack, added } = await owner.ok('POST', `${session}/prepare`, chatRequest(`Which harbour? ${word}`));
  await owner.ok('POST', `${session}/record`, chatReply(`The harbour of ${word}.`));
  const checkpoint = await owner.ok('POST', `${session}/checkpoints`, { label: word });
  const memory = await owner.ok('POST', `${session}/memories`, { text: `A harbour in ${word}` });
  await owner.ok('POST', `${session}/prepare`, chatRequest('And then?'));
  return {
    itemId: added[0].id,
    packId: pack.id,
    checkpointId: checkpoint.id,
    memoryId: memory.id,
    projectMemoryId: projectMemory.id,
  };
}

/** `suffix` keeps the users apart from those of other workspaces on the same server. */
export async function newWorkspace(rig: Rig, suffix = ''): Promise<Workspace> {
  const users = { owner: `alice${suffix}`, editor: `eddie${suffix}`, viewer: `vera${suffix}` };
  const owner = rig.as(users.owner);
  const ids = await fillSession(owner, 'chat', 'team', SHARED_WORD);
  const privateIds = await fillSession(owner, 'diary', 'home', PRIVATE_WORD);
  for (const role of ['editor', 'viewer'] as const)
    await owner.ok('PUT', `/v1/projects/team/members/${users[role]}`, { role });
  return { ...users, ids, privateIds };
}
