import { TierlineError } from '../errors.ts';
import { makeId } from '../log/ids.ts';
import { callStore } from '../log/records.ts';
import type { Engine } from '../session/engine.ts';
import type { Handle } from '../session/handle.ts';
import type { Transaction } from '../session/transaction.ts';
import { applyErasures, endOf } from './erasures.ts';
import { findLink, Link, readLink, START } from './link.ts';
import type { LinkState } from './link-state.ts';
import { knownErasures } from './pages.ts';
import { type Position, PROTOCOL, type Pulled, readWire, unsound } from './protocol.ts';
import { takePulled } from './pulling.ts';
import { hasUnpushed, nextPush, takeAnswer } from './pushing.ts';
import type { Remote, Synced, SyncOptions } from './sync-types.ts';

/** Another round takes what reached the remote meanwhile. A busy session would never end without a limit. */
const MOST_ROUNDS = 3;

type Outcome = Synced['outcome'];

/** A page, and the notes as they were when it was asked for. */
interface Fetched {
  readonly page: Pulled | undefined;
  readonly link: LinkState | undefined;
}

const reaches = (end: Position, { item, memory, erasure }: Position): boolean =>
  end.item >= item && end.memory >= memory && end.erasure >= erasure;

/** Whether neither side has gone back in time, as a restored backup does. */
async function stillHolds(tx: Transaction, link: LinkState, page: Pulled): Promise<boolean> {
  const { anchor, pushed, pulled, version = 0 } = link;
  if (!reaches(endOf(tx), pushed) || !reaches(page.end, pulled) || page.version < version) return false;
  if (!anchor) return true;
  const local = anchor.local <= tx.state.counts.item ? await tx.items.get(anchor.local) : undefined;
  return local?.createdAt === anchor.time && page.anchorTime === anchor.time;
}

function wentBack({ sessionId }: Handle): TierlineError {
  const problem = `One side of ${JSON.stringify(sessionId)} went back to a backup during the sync.`;
  return new TierlineError('conflict', problem, { fix: 'Sync again.' });
}

/** One sync of one session. The session's lane is free while it waits for the remote, so the chat goes on. */
export class SessionSync {
  /** Whether erasures arrived, which may have reached this session's forks. */
  hasErased = false;
  private pushed = 0;
  private pulled = 0;
  private diverged = false;
  private otherHead: { readonly local: number } | { readonly remote: number } | undefined;

  /** A handle without a key is of a session that only the remote has. */
  constructor(
    private readonly engine: Engine,
    private readonly handle: Handle,
    private readonly remote: Remote,
    private readonly options: SyncOptions,
  ) {}

  async run(): Promise<Synced> {
    const { outcome, otherHeadId } = await this.exchange();
    const { handle, pushed, pulled, diverged } = this;
    return { id: handle.sessionId, agent: handle.agent, outcome, pushed, pulled, diverged, otherHeadId };
  }

  private async exchange(): Promise<Pick<Synced, 'outcome' | 'otherHeadId'>> {
    const { direction = 'both' } = this.options;
    const start = await this.begin();
    if (typeof start === 'string') return { outcome: start };
    if (!start.page && (direction === 'pull' || this.handle.key === undefined)) return { outcome: 'synced' };

    for (let round = 1; round <= MOST_ROUNDS; round++) {
      const isPulling = direction !== 'push' && (round > 1 || start.page !== undefined);
      if (isPulling && !(await this.pull(round > 1 ? await this.fetch() : start)))
        return { outcome: 'deleted-there' };
      const next = direction === 'pull' ? 'level' : await this.push();
      if (next === 'gone') return { outcome: 'deleted-there' };
      if (next === 'level' || direction === 'push') break;
    }
    return { outcome: 'synced', otherHeadId: await this.otherHeadId() };
  }

  /** Gives the first page, or the deletion that stands in the way. Notes that no longer hold are dropped. */
  private async begin(): Promise<Fetched | Outcome> {
    const { handle, engine } = this;
    const { direction, deleted } = this.options;
    // A session that was deleted under its handle throws here.
    if (handle.key !== undefined || handle.settings) await engine.outages.run(handle, async () => undefined);
    const fetched = await this.fetch();
    const { link, page } = fetched;
    if (!link) return fetched;
    const { store } = engine.runtime;
    const { owner, agent, sessionId: name } = handle;
    // Another sync may have pulled it since the sessions were listed.
    handle.key ??= (await callStore(() => store.findSession({ owner, agent, name })))?.key;
    const isGoneHere = link.localKey !== handle.key;
    const isGoneThere = link.remoteKey !== undefined && link.remoteKey !== page?.key;
    if (isGoneHere !== isGoneThere && link.remoteKey !== undefined) {
      const mayRestore = deleted === 'restore' && direction !== (isGoneHere ? 'push' : 'pull');
      if (!mayRestore) return isGoneHere ? 'deleted-here' : 'deleted-there';
    } else if (!isGoneHere) {
      if (!page || (await engine.outages.run(handle, (tx) => stillHolds(tx, link, page)))) return fetched;
    }
    const row = await findLink(store, this.remote.id, handle);
    if (row) await callStore(() => store.deleteSession(row));
    return this.fetch();
  }

  private async fetch(): Promise<Fetched> {
    const { handle, remote } = this;
    const { runtime } = this.engine;
    runtime.checkOpen();
    const link = await readLink(runtime, remote.id, handle);
    const answer = await remote.pull({
      protocol: PROTOCOL,
      id: handle.sessionId,
      agent: handle.agent,
      after: this.options.direction === 'push' ? undefined : (link?.pulled ?? START),
      anchor: link?.anchor?.remote ?? 0,
    });
    return { link, page: readWire('pullAnswer', answer).session };
  }

  /** False when the remote's session has gone. */
  private async pull(first: Fetched): Promise<boolean> {
    const { runtime, outages } = this.engine;
    for (let fetched = first; ; fetched = await this.fetch()) {
      const { page, link: asked } = fetched;
      if (!page || (asked?.remoteKey ?? page.key) !== page.key) return false;
      // Its numbers would name other records, and no page would count as the last.
      if (asked && !(await outages.run(this.handle, (tx) => stillHolds(tx, asked, page))))
        throw wentBack(this.handle);
      const { pulled: after = START, pushes = 0 } = asked ?? {};
      const isShort = page.end.item > after.item && page.items[0]?.seq !== after.item + 1;
      if (isShort || (page.end.memory > after.memory && page.memories[0]?.seq !== after.memory + 1))
        throw unsound('the page', 'does not follow the one before', 'invalid_reply');

      // Before the items, or the erasure would take along the same words said anew on another branch.
      const erased = await this.erase(page, after.erasure);
      const isLast = await this.withLink(async (tx, link) => {
        link.meet(page.key);
        const { head } = tx.state;
        const { added, isLast: isDone, lostHead } = await takePulled(tx, link, { page, pushes, runtime });
        if (isDone && erased) link.state.version = page.version;
        tx.afterCommit.push(() => {
          this.pulled += added;
          this.diverged ||= lostHead !== undefined;
          if (lostHead !== undefined) this.otherHead = { local: lostHead };
          else if (tx.state.head !== head) this.otherHead ??= { local: head };
        });
        return isDone;
      });
      if (!erased) await this.erase(page, after.erasure);
      if (isLast) return true;
    }
  }

  /** Gives whether all of the page's erasures are done. */
  private async erase({ key, erasures }: Pulled, after: number): Promise<boolean> {
    if (erasures.length === 0) return true;
    const { known, leading } = await this.withLink((_, link) => {
      link.meet(key);
      return knownErasures(erasures, link.toLocal.item);
    });
    this.hasErased ||= known.length > 0;
    await applyErasures(this.engine, this.handle, known);
    await this.withLink(async (_, { state }) => {
      state.pulled = { ...state.pulled, erasure: Math.max(state.pulled.erasure, after + leading) };
    });
    return leading === erasures.length;
  }

  private async push(): Promise<'level' | 'behind' | 'gone'> {
    let isBehind = false;
    for (;;) {
      const outgoing = await this.withLink(async (tx, link) =>
        hasUnpushed(tx, link.state) ? nextPush(tx, link) : undefined,
      );
      if (!outgoing) return isBehind ? 'behind' : 'level';
      const answer = readWire('pushAnswer', await this.remote.push(outgoing.request)).session;
      if (!answer) return 'gone';
      const isDone = await this.withLink(async (tx, link) => {
        link.meet(answer.key);
        isBehind = await takeAnswer(link, outgoing, answer);
        return outgoing.pointers !== undefined && link.state.pushed.erasure >= endOf(tx).erasure;
      });
      this.pushed += answer.items.length;
      this.diverged ||= answer.otherHead !== undefined;
      if (answer.otherHead !== undefined) this.otherHead = { remote: answer.otherHead };
      if (isDone) return isBehind ? 'behind' : 'level';
    }
  }

  private async otherHeadId(): Promise<string | undefined> {
    const { otherHead: other } = this;
    if (!other) return undefined;
    return this.withLink(async ({ items, state, ref }, link) => {
      const seq = 'local' in other ? other.local : await link.toLocal.item.get(other.remote);
      return !seq || (await items.isOnBranch(seq, state.head)) ? undefined : makeId(ref.key, 'item', seq);
    });
  }

  private withLink<Result>(work: (tx: Transaction, link: Link) => Promise<Result>): Promise<Result> {
    const { runtime, outages } = this.engine;
    return outages.run(this.handle, (tx) =>
      Link.use(tx, { runtime, remoteId: this.remote.id }, (link) => work(tx, link)),
    );
  }
}
