import type { Session, Tierline } from './api.ts';
import { fromTallies, scopeOf, toCosts } from './costs/totals.ts';
import { listSessions } from './directory/list-sessions.ts';
import { applyRetention } from './directory/retention.ts';
import { isPurgeLeftUndone, purge } from './erasing/purge.ts';
import { callStore } from './log/records.ts';
import { checkOptions } from './option-checks.ts';
import type { OpenOptions, TierlineOptions } from './options.ts';
import type { StoredSession } from './ports/store.ts';
import { Embeddings } from './search/embeddings.ts';
import { Searcher } from './search/searcher.ts';
import type { Engine } from './session/engine.ts';
import { type Handle, handleOf } from './session/handle.ts';
import { Outages } from './session/outage.ts';
import { packLookups } from './session/pack-lookups.ts';
import { createProject } from './session/project.ts';
import { runJob } from './session/queued-work.ts';
import { PROJECT_AGENT } from './session/reserved.ts';
import { Runtime } from './session/runtime.ts';
import { createSession } from './session/session.ts';
import { SummaryJobs } from './session/summary-jobs.ts';
import { serveSync } from './sync/serve.ts';
import { syncAll } from './sync/sync-all.ts';
import { importInto } from './transfer/import.ts';

async function openSession(engine: Engine, sessionId: string, options: OpenOptions): Promise<Session> {
  checkOptions('sessionId', { id: sessionId });
  checkOptions('session', options);
  const { agent = '', owner = '', budget } = options;
  const { billed = true, ...settings } = options;
  const handle: Handle = { sessionId, agent, owner, budget, settings, isUnbilled: !billed };
  const { runtime, outages } = engine;
  if (
    await outages.run(
      handle,
      (tx) => isPurgeLeftUndone(tx, runtime),
      () => false,
    )
  ) {
    const purging = runtime.inLane(handle, () => purge(runtime, handle));
    runtime.keepAlive(
      handle,
      purging.catch((error: unknown) => runtime.announcer.error(handle, error)),
    );
  }
  return createSession(engine, handle);
}

/** Creates the engine on a store. The store is first touched by the first call. */
export function createTierline(options: TierlineOptions): Tierline {
  checkOptions('createTierline', options);
  const runtime = new Runtime(options);
  const jobs = options.summarizer && new SummaryJobs(runtime, options.summarizer);
  const outages = new Outages(runtime, options.onStoreError === 'fit');
  const embeddings = options.embedder && new Embeddings(runtime, options.embedder);
  runtime.afterCall = embeddings && ((tx): void => embeddings.catchUp(tx));
  const searcher = new Searcher(runtime, embeddings, options.retriever);
  const engine: Engine = {
    runtime,
    jobs,
    embeddings,
    searcher,
    outages,
    compacting: new Map(),
    asking: new Map(),
  };
  let closing: Promise<void> | undefined;

  const find = (owner: string, agent: string, name: string): Promise<StoredSession | undefined> =>
    runtime.untilClosed(() => callStore(() => runtime.store.findSession({ owner, agent, name })));

  const close = async (): Promise<void> => {
    runtime.watcher.stop();
    await Promise.all([outages.saveAll(), runtime.drain()]);
    jobs?.abandon();
    embeddings?.abandon();
    await runtime.idle();
    await runtime.writer.close();
    await callStore(() => runtime.store.close());
  };

  return {
    session: (id, sessionOptions = {}) => openSession(engine, id, sessionOptions),
    project(id, projectOptions = {}) {
      checkOptions('sessionId', { id });
      checkOptions('project', projectOptions);
      return createProject(engine, id, projectOptions.owner ?? '');
    },
    ...packLookups(runtime),

    async findSession(id, findOptions = {}) {
      checkOptions('sessionId', { id });
      checkOptions('findSession', findOptions);
      const { owner = '', agent = '' } = findOptions;
      const row = await find(owner, agent, id);
      if (row) runtime.watcher.note(row.key, row);
      return row && createSession(engine, handleOf(row));
    },

    async findProject(id, projectOptions = {}) {
      checkOptions('sessionId', { id });
      checkOptions('project', projectOptions);
      const { owner = '' } = projectOptions;
      return (await find(owner, PROJECT_AGENT, id)) && createProject(engine, id, owner);
    },

    async sessions(listOptions = {}) {
      checkOptions('sessions', listOptions);
      return runtime.untilClosed(() => listSessions(runtime, listOptions));
    },

    async import(source, importOptions = {}) {
      checkOptions('import', importOptions);
      return runtime.untilClosed(() => importInto(runtime, source, importOptions));
    },

    async sync(remote, syncOptions = {}) {
      checkOptions('remote', { remote });
      checkOptions('syncAll', syncOptions);
      return runtime.untilClosed(() => syncAll(engine, remote, { ...syncOptions }));
    },

    asRemote(remoteOptions = {}) {
      checkOptions('asRemote', remoteOptions);
      return serveSync(engine, remoteOptions);
    },

    async applyRetention(retentionOptions = {}) {
      checkOptions('applyRetention', retentionOptions);
      return runtime.untilClosed(() => applyRetention(engine, retentionOptions));
    },

    async runJob(job) {
      checkOptions('job', job);
      return runtime.untilClosed(() => runJob(engine, job));
    },

    async costs(costOptions = {}) {
      checkOptions('costs', costOptions);
      const { owner = '', project } = costOptions;
      const scopes = project === undefined ? undefined : [scopeOf(project)];
      const tallies = await runtime.untilClosed(() => callStore(() => runtime.store.tallies(owner, scopes)));
      return toCosts(fromTallies(tallies));
    },

    on(event, listener) {
      checkOptions('on', { event, listener });
      const unsubscribe = runtime.announcer.on(event, listener);
      if (!closing) runtime.watcher.followListeners();
      return (): void => {
        unsubscribe();
        if (!closing) runtime.watcher.followListeners();
      };
    },

    idle: () => runtime.idle(),

    close() {
      closing ??= close();
      return closing;
    },
  };
}
