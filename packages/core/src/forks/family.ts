import { type Counts, parseStored } from '../log/state.ts';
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

/** The nearest ancestor that is in the store and knows of it. After an import there may be none. */
export async function parentOf(
  tx: Transaction,
  member: Transaction,
): Promise<{ parent: Transaction; link: Link } | undefined> {
  for (const { key } of member.state.ancestors?.toReversed() ?? []) {
    const parent = await tx.peer(key);
    const link = parent && (await linksOf(parent)).find((child) => child.key === member.ref.key);
    if (parent && link) return { parent, link };
  }
  return undefined;
}

/** The session, its ancestors and all that came from any of them, each after its own ancestors. */
export async function familyOf(tx: Transaction): Promise<Transaction[]> {
  const members = new Map<string, Transaction>();
  const keys = [...(tx.state.ancestors ?? []).map(({ key }) => key), tx.ref.key];
  for (const key of keys) {
    const member = key === tx.ref.key ? tx : await tx.peer(key);
    if (!member || members.has(key)) continue;
    members.set(key, member);
    for (const link of await linksOf(member)) keys.push(link.key);
  }
  const depth = ({ state }: Transaction): number => state.ancestors?.length ?? 0;
  return [...members.values()].sort((a, b) => depth(a) - depth(b));
}
