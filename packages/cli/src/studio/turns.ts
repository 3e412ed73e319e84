import { setImmediate } from 'node:timers/promises';
import type { Charge, Pack, Session, Usage } from '@tierline/core';
import type { Turn, TurnPage } from '@tierline/studio';
import { chargesOf } from './charges.ts';
import { countPacks, lastPack, numberOf } from './pack-numbers.ts';
import { readSimulated } from './simulated.ts';

const MOST_KNOWN = 50_000;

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

/** Lists turns. It reads only a page's packs, however long the session is, and each of them only once. */
export class Turns {
  /** Without their charges, which may come later. A page that follows a session is asked for again at each turn. */
  readonly #known = new Map<string, Turn>();

  /** The last `limit` turns before the number `before`. */
  async page(
    session: Session,
    { before, limit }: { readonly before: number | undefined; readonly limit: number },
  ): Promise<TurnPage> {
    const total = await countPacks(session);
    const last = Math.min(total, (before ?? Number.POSITIVE_INFINITY) - 1);
    if (last < 1) return { turns: [], total };
    const first = Math.max(1, last - limit + 1);
    const charges = await chargesOf(session, first, last);
    const simulatedAt = await readSimulated(session, first, last);
    const turns = (await this.#read(session, first, last)).map((turn) => {
      const simulated = simulatedAt(turn.number);
      return {
        ...turn,
        ...(simulated ? { ...simulated, simulated: true } : paidFor(charges.get(turn.number))),
      };
    });
    return { turns, total };
  }

  async #read(session: Session, first: number, last: number): Promise<Turn[]> {
    // Unlike a pack's id, a cursor's start is not shared with a session that was deleted and imported again.
    const [stem] = (await session.updates()).cursor.split('.', 1);
    const turns: Turn[] = [];
    const next = (): Turn | undefined => this.#known.get(`${stem} ${first + turns.length}`);
    for (let turn = next(); turn && turn.number <= last; turn = next()) turns.push(turn);
    const unknown = first + turns.length;
    if (unknown > last) return turns;
    if (this.#known.size > MOST_KNOWN) this.#known.clear();
    let previous = await lastPack(session, unknown);
    for await (const pack of session.packs({ after: unknown - 1, before: last + 1 })) {
      const turn = toTurn(pack, previous);
      this.#known.set(`${stem} ${turn.number}`, turn);
      turns.push(turn);
      previous = pack;
      // SQLite answers at once, so no other request would be heard.
      await setImmediate();
    }
    return turns;
  }
}
