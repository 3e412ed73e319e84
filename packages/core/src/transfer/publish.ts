import { everySession } from '../directory/stored-sessions.ts';
import { TierlineError } from '../errors.ts';
import { callStore } from '../log/records.ts';
import { emptyState, STREAMS } from '../log/state.ts';
import type { ImportOptions } from '../options.ts';
import type { StoredSession } from '../ports/store.ts';
import { isReserved, PROJECT_AGENT, RETIRED_AGENT } from '../session/reserved.ts';
import type { Runtime } from '../session/runtime.ts';
import type { Transaction } from '../session/transaction.ts';
import type { Entries } from './export-format.ts';
import type { Imported } from './import-types.ts';
import { importConflict } from './reconcile.ts';
import type { SessionImport } from './session-import.ts';

const isEmpty = ({ state }: Transaction): boolean => STREAMS.every((stream) => state.counts[stream] === 0);

/** The one commit that makes an import visible: names, projects and links to relatives. */
export class Publication {
  private readonly members = new Map<string, Transaction>();
  private readonly changed = new Set<Transaction>();
  /** By name: the keys that projects will have. */
  private readonly projectKeys = new Map<string, string>();

  constructor(
    private readonly runtime: Runtime,
    private readonly owner: string,
    private readonly subject: Entries['header']['subject'],
  ) {}

  async publish(imports: readonly SessionImport[], { beforeUpdate }: ImportOptions): Promise<Imported> {
    const { owner, members } = this;
    for (const part of imports) members.set(part.entry.key, await part.finish());
    const txOf = ({ entry }: SessionImport): Transaction => members.get(entry.key) as Transaction;
    for (const part of imports) if (part.outcome !== 'unchanged') this.changed.add(txOf(part));
    const projects: Imported['projects'][number][] = [];
    for (const part of imports.filter(({ entry }) => entry.kind !== 'session')) {
      if (await this.placeProject(part, txOf(part)))
        projects.push({ id: part.entry.id, owner, outcome: part.outcome });
    }
    const sessions = imports.filter(({ entry }) => entry.kind === 'session');
    for (const part of sessions) if (part.outcome !== 'unchanged') await this.placeSession(part, txOf(part));
    // The commit fails if a session has changed since it was read, so the host's answer cannot go stale.
    for (const { row } of sessions.filter(({ outcome }) => outcome === 'updated').map(txOf))
      await beforeUpdate?.({ sessionId: row.name, agent: row.agent, owner });
    await this.commit();
    return {
      projects,
      sessions: sessions.map((part) => {
        const { fate, row } = txOf(part);
        const { name: id, agent } = typeof fate === 'object' ? fate : row;
        return { id, agent, owner, outcome: part.outcome };
      }),
    };
  }

  /** False when it is kept only for replay, because this store has another project of that name. */
  private async placeProject({ entry, isStaged }: SessionImport, tx: Transaction): Promise<boolean> {
    const { id, key, kind } = entry;
    const holder = await this.named(PROJECT_AGENT, id);
    if (kind === 'project' && holder === tx) return true;
    if (kind === 'copy' || (holder && !isEmpty(holder))) {
      if (kind === 'project' && this.subject === 'project') {
        throw importConflict(
          entry,
          'is not the project of that name here',
          'Import it for another owner, or into another store.',
        );
      }
      if (isStaged) tx.fate = { agent: RETIRED_AGENT, name: key };
      return false;
    }
    this.takeName(tx, { agent: PROJECT_AGENT, name: id }, holder);
    this.projectKeys.set(id, key);
    for await (const row of everySession(this.runtime.store, { owner: this.owner, project: id })) {
      const session = this.member(row);
      session.state.projectKey = key;
      this.changed.add(session);
    }
    return true;
  }

  private async placeSession({ entry }: SessionImport, tx: Transaction): Promise<void> {
    tx.state.projectKey = tx.project === '' ? undefined : await this.projectKey(tx);
    if (!isReserved(tx.row.agent)) return;
    const holder = await this.named(entry.agent, entry.id);
    if (holder && !isEmpty(holder)) {
      const fix =
        this.subject === 'session'
          ? 'Import it under another id.'
          : 'Delete that one, or import for another owner.';
      throw importConflict(entry, 'is not the session with that id here', fix);
    }
    this.takeName(tx, { agent: entry.agent, name: entry.id }, holder);
  }

  /** An empty holder of the name gives way: merely opening a session or a project creates one. */
  private takeName(
    tx: Transaction,
    name: { agent: string; name: string },
    holder: Transaction | undefined,
  ): void {
    if (holder) {
      holder.fate = 'deleted';
      this.changed.add(holder);
    }
    tx.fate = name;
    this.changed.add(tx);
  }

  private async projectKey(tx: Transaction): Promise<string> {
    const { project: name } = tx;
    let key = this.projectKeys.get(name) ?? (await this.named(PROJECT_AGENT, name))?.ref.key;
    if (key === undefined) {
      key = this.runtime.newKey();
      this.changed.add(
        tx.create({ key, agent: PROJECT_AGENT, name, project: '', state: JSON.stringify(emptyState()) }),
      );
    }
    this.projectKeys.set(name, key);
    return key;
  }

  private async named(agent: string, name: string): Promise<Transaction | undefined> {
    const row = await callStore(() => this.runtime.store.findSession({ owner: this.owner, agent, name }));
    return row && this.member(row);
  }

  private member(row: StoredSession): Transaction {
    const tx = this.members.get(row.key) ?? this.runtime.inspect(row);
    tx.isUpkeep = true;
    this.members.set(row.key, tx);
    return tx;
  }

  private async commit(): Promise<void> {
    const freeingFirst = [...this.changed].sort(
      (a, b) => Number(b.fate === 'deleted') - Number(a.fate === 'deleted'),
    );
    const changes = freeingFirst.flatMap((tx) => tx.toChanges());
    if (changes.length === 0 || (await callStore(() => this.runtime.store.batch(this.owner, changes))))
      return;
    throw new TierlineError(
      'conflict',
      'Nothing was imported: another writer changed one of its sessions in the meantime.',
      { fix: 'Try again.' },
    );
  }
}
