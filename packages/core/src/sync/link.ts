import { TierlineError } from '../errors.ts';
import type { SessionIdentity } from '../events.ts';
import { hash } from '../json/hash.ts';
import type { Item } from '../log/item.ts';
import { callStore } from '../log/records.ts';
import { emptyState } from '../log/state.ts';
import type { Store, StoredSession } from '../ports/store.ts';
import { LINK_AGENT } from '../session/reserved.ts';
import type { Runtime } from '../session/runtime.ts';
import type { Transaction } from '../session/transaction.ts';
import type { LinkState } from './link-state.ts';
import { NumberMap } from './number-map.ts';
import type { Placed, Position } from './protocol.ts';

export type Mapped = 'item' | 'memory';

export const START: Position = { item: 0, memory: 0, erasure: 0 };

function newLinkState(localKey: string): LinkState {
  return { localKey, pushes: 0, pulled: START, pushed: START, base: { head: 0, pins: [] }, settings: {} };
}

const linkName = (remoteId: string, { agent, sessionId }: SessionIdentity): string =>
  `${hash(remoteId)} ${hash(JSON.stringify([agent, sessionId]))}`;

export function findLink(
  store: Store,
  remoteId: string,
  session: SessionIdentity,
): Promise<StoredSession | undefined> {
  return callStore(() =>
    store.findSession({ owner: session.owner, agent: LINK_AGENT, name: linkName(remoteId, session) }),
  );
}

export async function readLink(
  runtime: Runtime,
  remoteId: string,
  session: SessionIdentity,
): Promise<LinkState | undefined> {
  const row = await findLink(runtime.store, remoteId, session);
  return row && runtime.inspect(row).state.link;
}

function overtaken({ sessionId }: SessionIdentity): TierlineError {
  return new TierlineError('conflict', `Another sync has started ${JSON.stringify(sessionId)} afresh.`, {
    fix: 'Sync again.',
  });
}

/**
 * The notes are a session of a reserved agent, committed together with the one that they describe. So no other call
 * reads them, no fork or export takes them along, and they still tell of a session that has been deleted.
 */
export class Link {
  readonly toRemote: Record<Mapped, NumberMap>;
  readonly toLocal: Record<Mapped, NumberMap>;

  private constructor(
    private readonly tx: Transaction,
    notes: Transaction,
    readonly state: LinkState,
  ) {
    const map = (name: string): NumberMap => new NumberMap(notes.records, name);
    this.toRemote = { item: map('i>'), memory: map('m>') };
    this.toLocal = { item: map('i<'), memory: map('m<') };
  }

  /** Runs `work`, and adds what it changes in the notes to the session's commit. */
  static async use<Result>(
    tx: Transaction,
    { runtime, remoteId }: { runtime: Runtime; remoteId: string },
    work: (link: Link) => Promise<Result>,
  ): Promise<Result> {
    const row = await findLink(tx.store, remoteId, tx.handle);
    const notes = row
      ? tx.beside(row)
      : tx.create({
          key: runtime.newKey(),
          agent: LINK_AGENT,
          name: linkName(remoteId, tx.handle),
          project: '',
          state: JSON.stringify(emptyState()),
        });
    notes.state.link ??= newLinkState(tx.ref.key);
    if (notes.state.link.localKey !== tx.ref.key) throw overtaken(tx.handle);
    const link = new Link(tx, notes, notes.state.link);
    tx.isUpkeep = true;
    const result = await work(link);
    for (const map of [...Object.values(link.toRemote), ...Object.values(link.toLocal)]) map.save();
    if (notes.records.staged.length > 0 || JSON.stringify(notes.state) !== row?.state) tx.enlisted.add(notes);
    return result;
  }

  /** Ties the notes to the remote's session, for good. */
  meet(remoteKey: string): void {
    this.state.remoteKey ??= remoteKey;
    if (this.state.remoteKey !== remoteKey) throw overtaken(this.tx.handle);
  }

  /** Notes which records are the same, and moves both positions past all that the two sides share. */
  async pair(stream: Mapped, placed: Placed, sender: 'device' | 'remote'): Promise<void> {
    const { state } = this;
    let { anchor } = state;
    for (const [sent, received] of placed) {
      const [local, remote] = sender === 'device' ? [sent, received] : [received, sent];
      if (local > 0) await this.toRemote[stream].set(local, remote);
      if (remote > 0) await this.toLocal[stream].set(remote, local);
      if (stream === 'item' && remote > (anchor?.remote ?? 0)) anchor = { local, remote, time: 0 };
    }
    if (anchor && anchor !== state.anchor)
      state.anchor = { ...anchor, time: ((await this.tx.items.get(anchor.local)) as Item).createdAt };
    state.pulled = { ...state.pulled, [stream]: await this.toLocal[stream].skipKnown(state.pulled[stream]) };
    state.pushed = { ...state.pushed, [stream]: await this.toRemote[stream].skipKnown(state.pushed[stream]) };
  }
}
