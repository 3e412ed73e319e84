import { type Config, resolveConfig } from '../config.ts';
import { TierlineError } from '../errors.ts';
import type { SessionIdentity } from '../events.ts';
import { randomKey } from '../log/ids.ts';
import { callStore } from '../log/records.ts';
import { emptyState, refuseEncrypted } from '../log/state.ts';
import { invalidOption } from '../option-checks.ts';
import type { SessionUpdate, TierlineOptions } from '../options.ts';
import type { Format } from '../ports/format.ts';
import type { Job } from '../ports/job.ts';
import type { Store, StoredSession } from '../ports/store.ts';
import { Watcher } from '../sharing/watcher.ts';
import { Writer } from '../sharing/writer.ts';
import { Announcer } from './announcer.ts';
import { type Handle, laneOf, projectHandle } from './handle.ts';
import { announceBranch } from './head.ts';
import { occupy } from './lanes.ts';
import { Caches, SessionMemories, SessionMemory } from './memory.ts';
import { PROJECT_AGENT } from './reserved.ts';
import { applySettings } from './settings.ts';
import { Transaction } from './transaction.ts';

const MAX_ATTEMPTS = 500;
const MAX_BACKOFF_MS = 40;

export type Work<Result> = (tx: Transaction) => Promise<Result>;

/** Runs each session's calls one after another, each as a single commit. */
export class Runtime {
  readonly config: Config;
  readonly store: Store;
  readonly announcer: Announcer;
  readonly memories: SessionMemories;
  readonly writer: Writer;
  readonly watcher: Watcher;
  /** The formats seen so far, for previews. */
  readonly formats = new Map<string, Format>();
  /** The keys that imports are staging here. */
  readonly importing = new Set<string>();
  /** Runs after each call that succeeded. It must not throw. */
  afterCall: ((tx: Transaction) => void) | undefined;
  private readonly lanes = new Map<string, Promise<unknown>>();
  private readonly background = new Set<Promise<unknown>>();
  private isClosed = false;
  private areKeysKnownGood = false;

  constructor(private readonly options: TierlineOptions) {
    this.config = resolveConfig(options);
    this.store = options.store;
    this.announcer = new Announcer(options.logger);
    this.memories = new SessionMemories(this.config.limits.cacheBytes);
    this.writer = new Writer(this.store, this.config.now, this.announcer);
    this.watcher = new Watcher(this);
  }

  run<Result>(handle: Handle, work: Work<Result>): Promise<Result> {
    return this.inLane(handle, () => this.transact(handle, work));
  }

  /** Runs `task` once the session's earlier calls are over. */
  inLane<Result>(session: SessionIdentity, task: () => Promise<Result>): Promise<Result> {
    if (this.isClosed) return Promise.reject(closed());
    const lane = laneOf(session);
    return occupy(this.lanes, lane, (this.lanes.get(lane) ?? Promise.resolve()).then(task));
  }

  /** Only for a task that has its session's lane. */
  async transact<Result>(handle: Handle, work: Work<Result>): Promise<Result> {
    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      const row = await this.open(handle);
      const memory = this.memories.take(row.key);
      const outcome = await this.attempt(handle, row, memory, work).finally(() =>
        this.memories.putBack(row.key, memory),
      );
      if (outcome) return outcome.result;
      await new Promise((resolve) =>
        setTimeout(resolve, Math.random() * Math.min(MAX_BACKOFF_MS, 2 ** attempt)),
      );
    }
    throw new TierlineError(
      'conflict',
      `Other writers changed the session first, ${MAX_ATTEMPTS} times in a row.`,
      {
        fix: 'Try again.',
      },
    );
  }

  /** A session as it was read, outside its lane and its caches. Nothing that is done to it is committed. */
  inspect(row: StoredSession): Transaction {
    return new Transaction(this.store, row, new SessionMemory(), this.config);
  }

  /** Records go missing when another writer deletes their session in mid-read, and that is no damage. */
  async unlessDeleted(
    row: StoredSession,
    error: unknown,
    others: readonly StoredSession[] = [],
  ): Promise<undefined> {
    if (!TierlineError.is(error, 'store_damaged')) throw error;
    for (const { owner, key, agent } of [row, ...others])
      if ((await callStore(() => this.store.getSession({ owner, key })))?.agent !== agent) return undefined;
    throw error;
  }

  /** `idle` waits for it. It must not reject. */
  track(work: Promise<unknown>): void {
    this.background.add(work);
    void work.then(() => this.background.delete(work));
  }

  /** For a call that is not one session's. `close` and `idle` wait for it. */
  async untilClosed<Result>(call: () => Promise<Result>): Promise<Result> {
    this.checkOpen();
    const result = call();
    this.track(Promise.allSettled([result]));
    return result;
  }

  get hasQueue(): boolean {
    return this.options.enqueue !== undefined;
  }

  /** Gives a job to the queue, or without one runs `here` in the background. */
  dispatch(session: SessionIdentity, job: Job, here?: () => Promise<unknown>): void {
    const { enqueue } = this.options;
    const sent = (async (): Promise<unknown> => (enqueue ? enqueue(job) : here?.()))();
    const report = (error: unknown): void => {
      if (!TierlineError.is(error, 'closed')) this.announcer.error(session, error);
    };
    this.keepAlive(session, sent.catch(report));
  }

  keepAlive(session: SessionIdentity, work: Promise<unknown>): void {
    this.track(work);
    try {
      this.options.waitUntil?.(work);
    } catch (cause) {
      this.announcer.error(session, cause);
    }
  }

  async idle(): Promise<void> {
    while (this.lanes.size + this.background.size > 0)
      await Promise.all([...this.lanes.values(), ...this.background]);
  }

  checkOpen(): void {
    if (this.isClosed) throw closed();
  }

  /** Takes no more calls, and waits for those in flight. */
  async drain(): Promise<void> {
    this.isClosed = true;
    await Promise.all(this.lanes.values());
  }

  /** Before a session is created: keys that were forgotten must not put plain text beside an owner's encrypted data. */
  async checkKeys(owner: string): Promise<void> {
    if (this.areKeysKnownGood) return;
    const [latest] = await callStore(() => this.store.listSessions({ owner, limit: 1 }));
    if (latest) refuseEncrypted(latest.state);
    this.areKeysKnownGood = latest !== undefined;
  }

  private async open(handle: Handle): Promise<StoredSession> {
    const { owner, agent, sessionId, key } = handle;
    if (key === undefined) await this.checkKeys(owner);
    const row = await callStore(() => {
      if (key !== undefined) return this.store.getSession({ owner, key });
      const { project = '', budget, model, goal } = handle.settings ?? {};
      const updatedAt = this.config.now();
      const state = JSON.stringify({ ...emptyState(), createdAt: updatedAt, budget, model, goal });
      return this.store.openSession({
        owner,
        agent,
        name: sessionId,
        key: this.newKey(),
        project,
        updatedAt,
        state,
      });
    });
    if (key !== undefined) this.watcher.compare(key, row);
    // An import takes the place of a project that is empty.
    if (!row && agent === PROJECT_AGENT) return this.open(Object.assign(handle, { key: undefined }));
    // A deleted session's records stay under another agent while a fork reads them.
    if (row?.agent !== agent) {
      throw new TierlineError('not_found', `The session ${JSON.stringify(sessionId)} has been deleted.`, {
        fix: 'Call tierline.session() to start a new one under that id.',
        facts: { kind: 'session', id: sessionId },
      });
    }
    if (key === undefined) this.watcher.compare(row.key, row);
    handle.key = row.key;
    return row;
  }

  async configure(tx: Transaction, settings: SessionUpdate): Promise<void> {
    applySettings(tx, settings);
    if (settings.project === undefined) return;
    const { project, state, ref } = tx;
    state.projectKey = project === '' ? undefined : (await this.open(projectHandle(project, ref.owner))).key;
  }

  newKey(): string {
    const key = (this.options.newKey ?? randomKey)();
    if (typeof key === 'string' && /^[\w-]{1,128}$/.test(key)) return key;
    throw invalidOption('newKey', 'must give 1 to 128 letters, digits, "_" or "-"');
  }

  /** Undefined when another writer was first. */
  private async attempt<Result>(
    handle: Handle,
    row: StoredSession,
    memory: SessionMemory,
    work: Work<Result>,
  ): Promise<{ result: Result } | undefined> {
    const tx = new Transaction(this.store, row, memory, this.config);
    tx.isUnbilled = handle.isUnbilled === true;
    let isCommitted = false;
    try {
      if (memory.head !== undefined && !(await tx.items.isOnBranch(memory.head, tx.state.head)))
        announceBranch(tx, true);
      if (handle.settings) await this.configure(tx, handle.settings);
      const result = await work(tx);
      const committed = await this.commit(tx);
      if (!committed) return undefined;
      isCommitted = true;
      this.watcher.note(row.key, tx.fate ? undefined : committed);
      handle.settings = undefined;
      handle.budget = tx.state.budget;
      handle.erased = tx.state.erased;
      memory.head = tx.state.head;
      for (const announcement of tx.announcements) this.announcer.emit(handle, announcement);
      for (const effect of tx.afterCommit) effect();
      this.afterCall?.(tx);
      return { result };
    } catch (error) {
      const peers = [...tx.peers.values()].flatMap((peer) => (peer.isNew ? [] : peer.row));
      return await this.unlessDeleted(row, error, peers);
    } finally {
      // The caches hold what was staged, under numbers that another writer may now take.
      if (!isCommitted && tx.records.staged.length > 0) memory.caches = new Caches();
    }
  }

  /** Gives the session as committed, or undefined when another writer was first. */
  private async commit(tx: Transaction): Promise<StoredSession | undefined> {
    const { ref, row, records, enlisted, fate } = tx;
    await this.writer.sign(tx);
    const commit = tx.toCommit();
    const { state, project, updatedAt } = commit;
    const isAlone = enlisted.size === 0 && fate === undefined;
    if (isAlone && state === row.state && project === row.project && records.removed.length === 0) return row;
    const isDone = await callStore(() =>
      isAlone
        ? this.store.commit(ref, commit)
        : this.store.batch(
            ref.owner,
            [tx, ...enlisted].flatMap((member) => member.toChanges()),
          ),
    );
    return isDone ? { ...row, state, project, updatedAt, version: row.version + 1 } : undefined;
  }
}

function closed(): TierlineError {
  return new TierlineError('closed', 'This Tierline has been closed.', { fix: 'Create a new one.' });
}
