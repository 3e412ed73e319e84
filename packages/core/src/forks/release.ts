import { callStore } from '../log/records.ts';
import { type Counts, emptyState, STREAMS } from '../log/state.ts';
import type { SessionRef, Store } from '../ports/store.ts';
import { RETIRED_AGENT } from '../session/reserved.ts';
import type { Transaction } from '../session/transaction.ts';
import { type ForkRecord, linksOf, parentOf } from './family.ts';

type Needs = ForkRecord['needs'];

function eachStream(count: (stream: keyof Counts) => number): Counts {
  return Object.fromEntries(STREAMS.map((stream) => [stream, count(stream)])) as Counts;
}

const within = (limit: Needs, needs: Needs): Needs =>
  Object.fromEntries(
    Object.entries(limit).map(([stream, count]) => [
      stream,
      Math.min(count, needs[stream as keyof Needs] ?? 0),
    ]),
  );

/** Leaves only the records that forks read, under a name that frees the session's own. */
function retire(member: Transaction, needs: Counts): void {
  const { state, records } = member;
  const { counts, ancestors, embedded, erased, incarnation } = state;
  const kept = { ...needs, fork: counts.fork };
  for (const stream of STREAMS)
    if (kept[stream] < counts[stream]) records.remove(stream, kept[stream] + 1, counts[stream]);
  const through = embedded && within(embedded.through, needs);
  member.replaceState({
    ...emptyState(),
    counts: kept,
    ancestors: ancestors?.map((ancestor) => ({ ...ancestor, counts: within(ancestor.counts, needs) })),
    embedded: embedded && through && { ...embedded, through },
    erased,
    incarnation,
  });
  member.project = '';
  member.fate = { agent: RETIRED_AGENT, name: member.ref.key };
}

/** A session that was too damaged to read has gone without telling its parent. */
async function liveLinks({ store, ref: { owner } }: Transaction, member: Transaction): Promise<ForkRecord[]> {
  const live: ForkRecord[] = [];
  for (const link of await linksOf(member))
    if (await callStore(() => store.getSession({ owner, key: link.key }))) live.push(link);
  return live;
}

/** Deletes a session, and whatever only it kept of ancestors that were deleted before. All of it is one commit. */
export async function release(tx: Transaction): Promise<void> {
  let links = await liveLinks(tx, tx);
  for (let member = tx; ; ) {
    const found = await parentOf(tx, member);
    const needs = eachStream((stream) =>
      links.reduce((most, link) => Math.max(most, link.needs[stream] ?? 0), 0),
    );
    const remains = links.length > 0;
    if (remains) retire(member, needs);
    else member.fate = 'deleted';
    if (!found) return;

    const { parent, link } = found;
    const smaller = { key: link.key, needs: within(link.needs, needs) };
    links = [
      ...(await liveLinks(tx, parent)).filter(({ key }) => key !== link.key),
      ...(remains ? [smaller] : []),
    ];
    if (remains) parent.records.replace('fork', link.seq, JSON.stringify(smaller));
    else parent.records.remove('fork', link.seq);
    parent.isUpkeep = true;
    tx.enlisted.add(parent);
    if (parent.handle.agent !== RETIRED_AGENT) return;
    member = parent;
  }
}

/** For a session whose state cannot be read. False when a fork may still read its records. */
export async function releaseUnread(store: Store, ref: SessionRef): Promise<boolean> {
  const links = await callStore(() => store.read(ref, 'fork', [[1, Number.MAX_SAFE_INTEGER]]));
  if (links.length === 0) await callStore(() => store.deleteSession(ref));
  return links.length === 0;
}
