import { setImmediate } from 'node:timers/promises';
import type { Charge, Pack, Session, Usage } from '@tierline/core';
import type { Turn, TurnPage } from '@tierline/studio';
import { chargesOf } from './charges.ts';
import { countPacks, lastPack, numberOf } from './pack-numbers.ts';
import { readSimulated } from './simulated.ts';

function paidFor(charges: readonly Charge[] | undefined): Pick<Turn, 'usage' | 'cachedShare' | 'cost'> {
  if (!charges) return {};
  const sum = (field: keyof Usage): number =>
    charges.reduce((all, { usage }) => all + (usage[field] ?? 0), 0);
  const usage = {
    inputTokens: sum('inputTokens'),
    outputTokens: sum('outputTokens'),
    cacheReadTokens: sum('cacheReadTokens'),
    cacheWriteTokens: sum('cacheWriteTokens'),
  };
  const costs = charges.flatMap(({ cost }) => cost ?? []);
  return {
    usage,
    cachedShare: Math.min(1, usage.cacheReadTokens / (usage.inputTokens || 1)),
    cost: costs.length > 0 ? costs.reduce((all, cost) => all + cost) : undefined,
  };
}

function toTurn(pack: Pack, previous: Pack | undefined): Turn {
  const { id: packId, createdAt, model, tokens, budget, buckets, prefixBreak, compaction } = pack;
  const turn = { packId, number: numberOf(packId), model, tokens, budget, buckets, prefixBreak };
  const isNew = compaction && compaction.id !== previous?.compaction?.id;
  return {
    ...turn,
    createdAt: createdAt.toISOString(),
    compaction: isNew
      ? { id: compaction.id, tokensBefore: compaction.tokensBefore, tokensAfter: compaction.tokensAfter }
      : undefined,
  };
}

/** The last `limit` turns before the number `before`. It reads only those, however long the session is. */
export async function listTurns(
  session: Session,
  { before, limit }: { readonly before: number | undefined; readonly limit: number },
): Promise<TurnPage> {
  const total = await countPacks(session);
  const last = Math.min(total, (before ?? Number.POSITIVE_INFINITY) - 1);
  if (last < 1) return { turns: [], total };
  const first = Math.max(1, last - limit + 1);
  const charges = await chargesOf(session, first, last);
  const simulatedAt = await readSimulated(session, first, last);
  const turns: Turn[] = [];
  let previous = await lastPack(session, first);
  for await (const pack of session.packs({ after: first - 1, before: last + 1 })) {
    const turn = toTurn(pack, previous);
    const simulated = simulatedAt(turn.number);
    turns.push({
      ...turn,
      ...(simulated ? { ...simulated, simulated: true } : paidFor(charges.get(turn.number))),
    });
    previous = pack;
    // SQLite answers at once, so nothing else would get a turn.
    await setImmediate();
  }
  return { turns, total };
}
