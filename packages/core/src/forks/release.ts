import { type Counts, emptyState, STREAMS } from '../log/state.ts';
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
  const { counts, ancestors, embedded, erased } = state;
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
  });
  member.project = '';
  member.fate = { agent: RETIRED_AGENT, name: member.ref.key };
}

/** Deletes a session, and whatever only it kept of ancestors that were deleted before. All of it is one commit. */
export async function release(tx: Transaction): Promise<void> {
  let links: readonly ForkRecord[] = await linksOf(tx);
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
    links = [...(await linksOf(parent)).filter(({ key }) => key !== link.key), ...(remains ? [smaller] : [])];
    if (remains) parent.records.replace('fork', link.seq, JSON.stringify(smaller));
    else parent.records.remove('fork', link.seq);
    parent.isUpkeep = true;
    tx.enlisted.add(parent);
    if (parent.handle.agent !== RETIRED_AGENT) return;
    member = parent;
  }
}
