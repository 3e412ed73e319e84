import { callStore } from '../log/records.ts';
import { emptyState } from '../log/state.ts';
import type { SessionRef, StoredSession } from '../ports/store.ts';
import { STAGED_AGENT } from '../session/reserved.ts';
import type { Runtime } from '../session/runtime.ts';

// A new session is written under a reserved agent, where nothing sees it, and takes its name when all has been read.

/** Undefined when the key is taken. */
export async function stage(
  runtime: Runtime,
  { owner, key }: SessionRef,
): Promise<StoredSession | undefined> {
  const { store, writer, config } = runtime;
  await runtime.checkKeys(owner);
  await writer.arrive();
  const state = JSON.stringify({ ...emptyState(), writers: [writer.id] });
  const session = { key, agent: STAGED_AGENT, name: key, project: '', updatedAt: config.now(), state };
  const isStaged = await callStore(() => store.batch(owner, [{ kind: 'create', session }]));
  return isStaged ? { ...session, owner, version: 0 } : undefined;
}

/** Removes what an import left when it was killed. False while that import is still running. */
export async function dropIfAbandoned(runtime: Runtime, row: StoredSession): Promise<boolean> {
  const { store, writer, importing } = runtime;
  const [importer = ''] = runtime.inspect(row).state.writers ?? [];
  const isRunning =
    importer === writer.id ? importing.has(row.key) : (await writer.livenessOf(importer)).status === 'alive';
  const { owner, key, version: expectedVersion } = row;
  return !isRunning && callStore(() => store.batch(owner, [{ kind: 'delete', key, expectedVersion }]));
}
