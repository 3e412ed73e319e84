import type { Caller } from './harness.ts';
import type { Stage } from './staging.ts';
import { chatReply, chatRequest } from './workspace.ts';

/** A call that succeeds for the owner of a workspace. The sweep fills in the path's parameters. */
export interface RouteCase {
  /**
   * The least role that may make the call. `self`: it concerns only the caller's own workspace, so anybody may, and
   * gets nothing of another's. `public`: it needs no token.
   */
  readonly needs: 'public' | 'self' | 'viewer' | 'editor' | 'owner';
  /** `{project}` stands for the project's id, here and in `body`. */
  readonly query?: string;
  /** A function is given the owner, and its result is not searched for leaks. */
  readonly body?: object | ((owner: Caller) => Promise<unknown>);
  /** For a write that needs something of the agent's. */
  readonly stage?: Stage;
}

const viewer = (rest?: Omit<RouteCase, 'needs'>): RouteCase => ({ needs: 'viewer', ...rest });
const editor = (body?: RouteCase['body']): RouteCase => ({ needs: 'editor', body });
const owner = (body?: RouteCase['body']): RouteCase => ({ needs: 'owner', body });
const synced = { protocol: 1, id: 'chat', agent: '', after: { item: 0, memory: 0, erasure: 0 } };
const renaming = { pin: [], unpin: [], settings: { name: ['Renamed', 2e12] }, bases: {} };
const note = { text: 'A note.' };
const question = { prompt: 'Which harbour?', routing: { prefer: 'cost', models: ['gpt-4o'] } };
const prompt = { ...question, limits: { steps: 2, timeMs: 60_000, cost: 1 } };
const search = { query: 'harbour', agents: 'all', branches: 'all' };

/** By operation id. The sweep fails for an operation of the OpenAPI document that is missing here. */
export const routeCases: Record<string, RouteCase> = {
  getHealth: { needs: 'public' },
  getOpenApi: { needs: 'public' },
  getMetrics: { needs: 'public' },

  createSession: editor({ project: '{project}' }),
  listSessions: viewer({ query: 'project={project}&query=harbour' }),
  getSession: viewer(),
  updateSession: editor({ name: 'Renamed' }),
  deleteSession: owner(),
  forkSession: editor(),
  newFromTask: editor(),
  resetSession: editor(),
  streamEvents: viewer(),

  appendItems: editor({ role: 'user', content: 'Hello.' }),
  listItems: viewer(),
  getItem: viewer(),
  eraseItem: owner(),
  listSiblings: viewer(),
  listBranches: viewer(),
  chooseItem: editor(),
  pinItem: editor(),
  unpinItem: editor(),
  listPinnedFiles: viewer(),
  pinFile: { needs: 'editor', query: 'path=notes.md' },
  unpinFile: { needs: 'editor', query: 'path=notes.md' },

  prepare: { ...editor(chatRequest('What is the harbour password?')), query: 'detail=true' },
  record: editor(chatReply('Then home.')),
  recordDraft: editor(chatReply('Then')),
  recordError: editor({ format: 'openai-chat', error: { code: 'context_length_exceeded' } }),
  runTool: editor({ name: 'tierline_search', input: { query: 'harbour' } }),
  getHistory: viewer({ query: 'format=anthropic-messages' }),
  getStatus: viewer(),

  startRun: editor(prompt),
  startTask: editor({ ...prompt, stream: true }),
  regenerate: editor(),
  resumeRun: { ...editor({ limits: { steps: 2 } }), stage: 'limited' },
  cancelRun: { ...editor(), stage: 'waiting' },
  listRuns: viewer(),
  getRun: viewer(),
  approve: { ...editor({ plan: 'Another plan.' }), stage: 'waiting' },
  reject: { ...editor({ reason: 'Too long.' }), stage: 'waiting' },
  askAll: editor(question),
  consensus: editor({ ...question, sibling: true }),

  listArtifacts: viewer(),
  listArtifactVersions: viewer({ query: 'name=report.md' }),
  getArtifact: viewer(),
  readArtifact: viewer(),
  diffArtifact: viewer(),
  testArtifact: { ...owner(), stage: 'idle' },
  applyArtifact: { ...owner(), stage: 'idle' },
  undoArtifact: { ...owner(), stage: 'applied' },
  rejectArtifact: { ...editor(), stage: 'idle' },
  listSavedTools: viewer(),
  getSavedTool: viewer(),
  listSavedToolVersions: viewer(),
  removeSavedTool: { ...editor(), stage: 'idle' },

  previewPack: viewer({ body: { draft: 'What is the harbour password?' } }),
  listPacks: viewer(),
  getPack: viewer(),
  replayPack: viewer(),
  explainNext: viewer({ body: { draft: 'What is the harbour password?' } }),
  explainItem: viewer(),
  diffPacks: viewer(),

  compact: editor(),
  getCompactionStatus: viewer(),
  listCompactions: viewer(),
  flashSave: editor(),
  runCommand: editor({ input: '/save-progress' }),
  createCheckpoint: editor(),
  listCheckpoints: viewer(),
  getCheckpoint: viewer(),
  keepCheckpoint: editor({ keep: true }),
  deleteCheckpoint: editor(),
  restoreCheckpoint: editor(),
  getRecovery: viewer(),
  resumeSession: editor(),

  listSessionMemories: viewer(),
  addSessionMemory: editor(note),
  reviseSessionMemory: editor(note),
  removeSessionMemory: editor(),
  listProjectMemories: viewer(),
  addProjectMemory: editor(note),
  reviseProjectMemory: editor(note),
  removeProjectMemory: editor(),

  createProject: owner(),
  getProject: viewer(),
  setRetention: owner({ maxAgeMs: 1e12 }),
  addFiles: editor({ files: [{ path: 'a.txt', content: 'A' }] }),
  listFiles: viewer(),
  readFile: viewer({ query: 'path=notes.md' }),
  removeFiles: editor({ paths: ['notes.md'] }),
  listMembers: viewer(),
  setMember: owner({ role: 'editor' }),
  removeMember: owner(),
  listSharedProjects: { needs: 'self' },

  searchSession: viewer({ body: { ...search, scope: 'project' } }),
  searchProject: viewer({ body: search }),
  getCosts: { needs: 'self' },
  getProjectCosts: viewer(),
  getSessionCosts: viewer(),
  listCharges: viewer(),
  exportSession: owner(),
  exportProject: owner(),
  import: {
    needs: 'self',
    body: (caller) => caller.call('GET', '/v1/sessions/chat/export').then(({ text }) => text),
  },
  listAudit: { needs: 'self' },

  listForSync: { needs: 'self', body: { protocol: 1 } },
  pullSession: { needs: 'self', body: { ...synced, anchor: 0 } },
  pushSession: {
    needs: 'self',
    body: { ...synced, createdAt: 0, items: [], memories: [], erasures: [], changes: renaming },
  },
};
