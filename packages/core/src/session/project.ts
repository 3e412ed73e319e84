import type { Project } from '../api.ts';
import { journalOf } from '../journal/journal.ts';
import { callStore } from '../log/records.ts';
import { memoriesOf } from '../memories/memories.ts';
import { checkOptions } from '../option-checks.ts';
import { projectFiles } from '../projects/files.ts';
import { searchOf } from '../search/searcher.ts';
import { exportProject } from '../transfer/export.ts';
import type { Engine } from './engine.ts';
import { projectHandle } from './handle.ts';
import type { Run } from './listing.ts';

const MOST_SESSIONS = 1000;

export function createProject({ runtime, searcher }: Engine, id: string, owner: string): Project {
  const handle = projectHandle(id, owner);
  const run: Run = (work) => runtime.run(handle, work);
  return {
    id,
    owner,
    ...projectFiles(run, runtime.config),
    memories: memoriesOf({ own: run, project: async () => undefined, agent: undefined }),
    journal: journalOf(run, runtime),

    async search(query, options = {}) {
      checkOptions('query', { query });
      checkOptions('projectSearch', options);
      const search = searchOf(query, options.agent ?? '', { ...options, scope: 'project' });
      return run((tx) => searcher.builtIn(tx, search));
    },

    retention: () => run(async ({ state }) => ({ maxAgeMs: state.maxAgeMs })),

    async setRetention(policy) {
      checkOptions('retention', policy);
      const { maxAgeMs } = policy;
      await run(async ({ state }) => {
        state.maxAgeMs = maxAgeMs;
      });
    },

    export(options = {}) {
      checkOptions('export', options);
      return exportProject(runtime, { id, owner }, options);
    },

    async sessions() {
      const rows = await runtime.untilClosed(() =>
        callStore(() => runtime.store.listSessions({ owner, project: id, limit: MOST_SESSIONS })),
      );
      return rows.map(({ name, agent, updatedAt }) => ({ id: name, agent, updatedAt: new Date(updatedAt) }));
    },
  };
}
