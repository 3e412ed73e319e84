import { createHash } from 'node:crypto';
import type { Session, Tierline } from '@tierline/core';

export const MAIN = 'main';
export const BUDGET = 4000;
const ERASED = 'erased';

/** What a file holds: each session's branch as digests of its messages, and the labels of the main one's checkpoints. */
export interface Ledger {
  readonly branches: Readonly<Record<string, readonly string[]>>;
  readonly checkpoints: readonly string[];
}

/** What one call does to the ledger. It must happen wholly or not at all. */
export type Effect =
  | { readonly kind: 'add'; readonly session: string; readonly digests: readonly string[] }
  | { readonly kind: 'rewind'; readonly items: number }
  | { readonly kind: 'fork'; readonly session: string }
  | { readonly kind: 'erase'; readonly digest: string }
  | { readonly kind: 'checkpoint'; readonly label: string };

export const EMPTY: Ledger = { branches: {}, checkpoints: [] };

export const digestOf = (content: unknown): string =>
  createHash('sha256').update(JSON.stringify(content)).digest('base64url').slice(0, 16);

export function applyEffect({ branches, checkpoints }: Ledger, effect: Effect): Ledger {
  const main = branches[MAIN] ?? [];
  const withBranches = (changed: Ledger['branches']): Ledger => ({
    branches: { ...branches, ...changed },
    checkpoints,
  });
  switch (effect.kind) {
    case 'add':
      return withBranches({ [effect.session]: [...(branches[effect.session] ?? []), ...effect.digests] });
    case 'rewind':
      return withBranches({ [MAIN]: main.slice(0, -effect.items) });
    case 'fork':
      return withBranches({ [effect.session]: main });
    case 'checkpoint':
      return { branches, checkpoints: [...checkpoints, effect.label] };
    case 'erase': {
      const erase = (digest: string): string => (digest === effect.digest ? ERASED : digest);
      return withBranches(
        Object.fromEntries(Object.entries(branches).map(([id, digests]) => [id, digests.map(erase)])),
      );
    }
  }
}

async function branchOf(session: Session): Promise<string[]> {
  const digests: string[] = [];
  for await (const { message, erased } of session.items())
    digests.push(erased ? ERASED : digestOf((message as { content: unknown }).content));
  return digests;
}

/** Reads every listed session of the default owner. */
export async function readLedger(tierline: Tierline): Promise<Ledger> {
  const branches: Record<string, string[]> = {};
  for (const { id } of (await tierline.sessions({ limit: 1000 })).sessions)
    branches[id] = await branchOf(await tierline.session(id));
  // The main session is opened before anything is reported of it.
  if (branches[MAIN]?.length === 0) delete branches[MAIN];
  const timeline = (await (await tierline.findSession(MAIN))?.checkpoints()) ?? [];
  return { branches, checkpoints: timeline.flatMap(({ label }) => label ?? []) };
}

export function differences(expected: Ledger, found: Ledger): string[] {
  const lists = ({ branches, checkpoints }: Ledger): Ledger['branches'] => ({ ...branches, checkpoints });
  const [wanted, held] = [lists(expected), lists(found)];
  return Object.keys({ ...wanted, ...held })
    .filter((name) => wanted[name]?.join() !== held[name]?.join())
    .map(
      (name) =>
        `${name} differs: ${wanted[name]?.length ?? 'none'} acknowledged, ${held[name]?.length ?? 'none'} found`,
    );
}
