import { setImmediate } from 'node:timers/promises';
import type { SessionFilter, Store } from '@tierline/core';
import type { ProjectList } from '@tierline/studio';

const PAGE = 500;
/** The engine keeps a project's files and memories as a session of this agent. */
const PROJECT_AGENT = '\u0001project';

/** Those that hold something, and those that a session names. A store has no index of them. */
export async function listProjects(store: Store, owner: string): Promise<ProjectList> {
  const ids = new Set<string>();
  let after: SessionFilter['after'];
  do {
    const rows = await store.listSessions({ owner, after, limit: PAGE });
    for (const { agent, name, project } of rows) ids.add(agent === PROJECT_AGENT ? name : project);
    const last = rows[PAGE - 1];
    after = last && { updatedAt: last.updatedAt, key: last.key };
    await setImmediate();
  } while (after);
  ids.delete('');
  return { projects: [...ids].sort().map((id) => ({ id })) };
}
