import { callStore } from '../log/records.ts';
import type { SearchOptions } from '../options.ts';
import type { Transaction } from '../session/transaction.ts';
import { BranchMap } from './branch-map.ts';
import { INDEXED_STREAMS, type IndexedStream, readDocuments } from './documents.ts';
import { mapBranch } from './map-branch.ts';
import type { Shelf } from './shelf.ts';

/** Each session takes a few reads, so a project search covers those most recently used. */
const MAX_SESSIONS = 200;

/** A shelf, and the session or project that holds it. */
export interface HeldShelf extends Shelf {
  readonly holder: Transaction;
  readonly stream: IndexedStream;
}

export interface Reach extends Pick<SearchOptions, 'scope' | 'branches' | 'agents'> {
  /** Who is searching. */
  readonly agent: string;
}

async function shelvesOf(holder: Transaction, { agent, agents, branches }: Reach): Promise<HeldShelf[]> {
  const { state, records } = holder;
  const shelves: HeldShelf[] = [];
  for (const stream of INDEXED_STREAMS) {
    const totals = state.indexed?.[stream];
    if (!totals?.[0]) continue;
    const length = state.counts[stream];
    const visible =
      stream === 'item' && branches !== 'all' ? await mapBranch(holder) : new BranchMap([[1, length]]);
    shelves.push({
      holder,
      stream,
      length,
      totals,
      isConversation: stream === 'item',
      postings: (groups, limit) => records.postings(stream, groups, limit),
      isVisible: (seq) => visible.has(seq),
      step: (seq, places) => visible.step(seq, places),
      load: (seqs) =>
        readDocuments(
          holder,
          stream,
          seqs.filter((seq) => visible.has(seq)),
          agents === 'all' ? undefined : agent,
        ),
    });
  }
  return shelves;
}

async function otherSessions(
  tx: Transaction,
  project: string,
  { agent, agents }: Reach,
): Promise<Transaction[]> {
  const rows = await callStore(() =>
    tx.store.listSessions({ owner: tx.ref.owner, project, limit: MAX_SESSIONS }),
  );
  return rows
    .filter((row) => row.key !== tx.ref.key && (agents === 'all' || row.agent === agent))
    .map((row) => tx.beside(row));
}

/** What a search from this session or project may see. */
export async function shelvesInReach(tx: Transaction, reach: Reach): Promise<HeldShelf[]> {
  const project = tx.isProject ? tx.handle.sessionId : tx.project;
  const holders = [
    tx,
    await tx.peer(tx.state.projectKey),
    ...(reach.scope === 'project' && project !== '' ? await otherSessions(tx, project, reach) : []),
  ];
  const shelves: HeldShelf[] = [];
  for (const holder of holders) if (holder) shelves.push(...(await shelvesOf(holder, reach)));
  return shelves;
}
