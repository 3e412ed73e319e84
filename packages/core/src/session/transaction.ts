import type { Boundary } from '../compaction/boundary.ts';
import type { Config } from '../config.ts';
import type { Announcement, WarningCode } from '../events.ts';
import { type ContextItem, toContextItem } from '../log/context-item.ts';
import type { Item } from '../log/item.ts';
import { ItemLog } from '../log/item-log.ts';
import { Pieces } from '../log/pieces.ts';
import { callStore, Records } from '../log/records.ts';
import { parseState, parseStored, type SessionState } from '../log/state.ts';
import { PackReader, type PackSources } from '../packing/pack-reader.ts';
import type { StoredPack } from '../packing/stored-pack.ts';
import { remembering } from '../packing/target.ts';
import type { Commit, NewSession, SessionChange, SessionRef, Store, StoredSession } from '../ports/store.ts';
import type { Tokenizer } from '../ports/tokenizer.ts';
import { loadRecall } from '../recall/load-recall.ts';
import type { Recall, StoredRecall } from '../recall/recall.ts';
import { type Handle, handleOf } from './handle.ts';
import { SessionMemory } from './memory.ts';
import { PROJECT_AGENT } from './reserved.ts';

/**
 * One attempt at one call. It changes `state` and adds records; they are committed together or not at all,
 * and the attempt is made afresh if another writer was first. So it has no effects but those it defers.
 */
export class Transaction implements PackSources {
  readonly ref: SessionRef;
  readonly handle: Handle;
  /** Its charges are paid by another session. */
  isUnbilled = false;
  readonly state: SessionState;
  /** Changes whenever a record under a given number may have become another. */
  readonly edition: string;
  readonly now: number;
  project: string;
  readonly records: Records;
  readonly pieces: Pieces;
  readonly items: ItemLog;
  readonly packs: PackReader;
  readonly tokenizer: Tokenizer;
  readonly announcements: Announcement[] = [];
  readonly afterCommit: (() => void)[] = [];
  /** The other sessions and the project that it has read, by key. */
  readonly peers = new Map<string, Transaction>();
  /** Work that does not count as using the session. */
  isUpkeep = false;
  /** What it logs was written elsewhere, so it must not hide that the session's last writer here has died. */
  isRelay = false;
  /** The peers whose changes are committed with its own. */
  readonly enlisted = new Set<Transaction>();
  /** The session does not exist until the commit. */
  isNew = false;
  /** Instead of going on under its name, the session takes another, or goes. */
  fate: Pick<NewSession, 'agent' | 'name'> | 'deleted' | undefined;
  private readonly warned = new Set<string>();

  constructor(
    readonly store: Store,
    readonly row: StoredSession,
    readonly memory: SessionMemory,
    readonly config: Config,
  ) {
    this.ref = { owner: row.owner, key: row.key };
    this.handle = handleOf(row);
    this.state = parseState(row.state);
    this.edition = `${this.state.incarnation ?? ''}:${this.state.erased?.length ?? 0}`;
    const caches = memory.cachesFor(this.edition);
    this.now = config.now();
    this.project = row.project;
    this.records = new Records(store, this.ref, this.state);
    this.pieces = new Pieces(this.records, caches.pieces);
    this.items = new ItemLog(this.records, this.pieces, caches.items, config.tokenizer);
    this.packs = new PackReader(this, caches.packs);
    this.tokenizer = remembering(config.tokenizer, caches.counts);
  }

  get isProject(): boolean {
    return this.handle.agent === PROJECT_AGENT;
  }

  /** Another session of the same owner, or a project. It gets caches of its own, since another call may be using it. */
  beside(row: StoredSession): Transaction {
    const peer =
      this.peers.get(row.key) ?? new Transaction(this.store, row, new SessionMemory(), this.config);
    this.peers.set(row.key, peer);
    return peer;
  }

  async peer(key: string | undefined): Promise<Transaction | undefined> {
    if (key === undefined || this.peers.has(key)) return this.peers.get(key ?? '');
    const row = await callStore(() => this.store.getSession({ owner: this.ref.owner, key }));
    return row && this.beside(row);
  }

  /** Another session of the same owner, to be created by the commit. */
  create(session: Omit<NewSession, 'owner' | 'updatedAt'>): Transaction {
    const created = this.beside({ ...session, owner: this.ref.owner, updatedAt: this.now, version: 0 });
    created.isNew = true;
    this.enlisted.add(created);
    return created;
  }

  replaceState(state: SessionState): void {
    for (const field of Object.keys(this.state)) Reflect.deleteProperty(this.state, field);
    Object.assign(this.state, state);
  }

  toCommit(): Commit {
    const { row, records } = this;
    return {
      expectedVersion: row.version,
      project: this.project,
      updatedAt: this.isUpkeep ? row.updatedAt : this.now,
      state: JSON.stringify(this.state),
      remove: records.removed,
      records: records.staged,
      tallies: records.stagedTallies,
      unindex: records.unindexed,
      vectors: records.vectors,
      dropVectors: records.dropVectors,
    };
  }

  /** The same as steps of a batch. */
  toChanges(): SessionChange[] {
    const { row, fate } = this;
    const { key } = row;
    if (fate === 'deleted') return [{ kind: 'delete', key, expectedVersion: row.version }];
    const commit: SessionChange = { kind: 'commit', key, commit: this.toCommit(), rename: fate };
    return this.isNew ? [{ kind: 'create', session: row }, commit] : [commit];
  }

  async recall(piece: number): Promise<Recall> {
    return loadRecall(this, await this.pieces.get<StoredRecall>(piece));
  }

  /** The pack that the next request continues. */
  lastPack(): Promise<StoredPack | undefined> {
    return this.packs.get(this.state.lastPack);
  }

  /** Undefined for 0. */
  async boundary(seq: number): Promise<Boundary | undefined> {
    const { boundaries } = this.memory.caches;
    if (seq === 0 || boundaries.get(seq)) return boundaries.get(seq);
    for (const { payload } of await this.records.read('boundary', [seq])) {
      boundaries.set(seq, parseStored(payload, `boundary ${seq}`), payload.length);
    }
    return boundaries.get(seq);
  }

  addBoundary(boundary: Boundary): void {
    const payload = JSON.stringify(boundary);
    this.records.add('boundary', payload);
    if (!boundary.aside) this.state.boundary = boundary.seq;
    this.memory.caches.boundaries.set(boundary.seq, boundary, payload.length);
  }

  describe(items: readonly Item[]): ContextItem[] {
    const pinned = new Set(this.state.pins.map(([seq]) => seq));
    return items.map((item) => toContextItem(item, this.ref.key, pinned.has(item.seq)));
  }

  /** Describes newly logged items, and tells the listeners about them. */
  announceItems(added: readonly Item[]): ContextItem[] {
    const items = this.describe(added);
    if (items.length > 0) this.announcements.push(['items', { items: [...items] }]);
    return items;
  }

  warn(code: WarningCode, message: string): void {
    this.announcements.push(['warning', { code, message }]);
  }

  /** For a condition that lasts. Another `subject` is another condition. */
  warnOnce(code: WarningCode, message: string, subject = ''): void {
    const key = `${code} ${subject}`;
    if (this.memory.warned.has(key) || this.warned.has(key)) return;
    this.warned.add(key);
    this.warn(code, message);
    this.afterCommit.push(() => this.memory.warned.add(key));
  }
}
