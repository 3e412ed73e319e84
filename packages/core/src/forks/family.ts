import { everySession } from '../directory/stored-sessions.ts';
import { type Counts, parseState, parseStored, type SessionState } from '../log/state.ts';
import type { Transaction } from '../session/transaction.ts';

/** A session's note of one that came from it. */
export interface ForkRecord {
  readonly key: string;
  /** How much of each stream that one reads. */
  readonly needs: Partial<Counts>;
}

export type Link = ForkRecord & { readonly seq: number };

export function addLink({ records }: Transaction, link: ForkRecord): void {
  records.add('fork', JSON.stringify(link));
}

export async function linksOf({ records }: Transaction): Promise<Link[]> {
  const stored = await records.existing('fork');
  return stored.map(({ seq, payload }) => ({ ...parseStored<ForkRecord>(payload, `fork ${seq}`), seq }));
}

/** Undefined unless it is a fork that reads from its parent, or was made from its task in this store. */
export async function parentOf(
  tx: Transaction,
  member: Transaction,
): Promise<{ parent: Transaction; link: Link } | undefined> {
  const parent = await tx.peer(member.state.ancestors?.at(-1)?.key);
  const link = parent && (await linksOf(parent)).find((child) => child.key === member.ref.key);
  return parent && link && { parent, link };
}

/** The key that a whole family has in common. */
export function rootOf(key: string, { ancestors }: Pick<SessionState, 'ancestors'>): string {
  return ancestors?.[0]?.key ?? key;
}

/** The keys of the owner's sessions that come from the same root. Those that were imported have no links to follow. */
export async function relativesOf({ store, ref, state }: Transaction): Promise<string[]> {
  const root = rootOf(ref.key, state);
  const keys: string[] = [];
  for await (const row of everySession(store, { owner: ref.owner })) {
    if (row.state.includes(root) && rootOf(row.key, parseState(row.state)) === root) keys.push(row.key);
  }
  return keys;
}

/** The session, its ancestors, these relatives and all that came from any of them, each after its own ancestors. */
export async function familyOf(tx: Transaction, relatives: readonly string[]): Promise<Transaction[]> {
  const members = new Map<string, Transaction>();
  const keys = [...(tx.state.ancestors ?? []).map(({ key }) => key), tx.ref.key, ...relatives];
  for (const key of keys) {
    const member = key === tx.ref.key ? tx : await tx.peer(key);
    if (!member || members.has(key)) continue;
    members.set(key, member);
    for (const link of await linksOf(member)) keys.push(link.key);
  }
  const depth = ({ state }: Transaction): number => state.ancestors?.length ?? 0;
  return [...members.values()].sort((a, b) => depth(a) - depth(b));
}
