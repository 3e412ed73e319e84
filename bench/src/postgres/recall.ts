import type { Store } from '@tierline/core';
import { sqliteStore } from '@tierline/store-sqlite';
import { atMost, type FigureGroup, figure } from '../figures.ts';
import { type Chat, evidenceShares } from '../recall/chat.ts';
import { searching, withChat } from '../recall/library.ts';
import { mean } from '../scale/timing.ts';

const BUDGET = 2000;

async function recallOn(chats: readonly Chat[], emptyStore: () => Store): Promise<number[]> {
  const shares: number[] = [];
  for (const chat of chats) {
    shares.push(
      ...(await withChat(emptyStore(), chat, (session) => evidenceShares(chat, searching(session), BUDGET))),
    );
  }
  return shares;
}

export async function recallOnPostgres(
  chats: readonly Chat[],
  emptyStore: () => Store,
): Promise<FigureGroup> {
  const sqlite = await recallOn(chats, () => sqliteStore(':memory:'));
  const postgres = await recallOn(chats, emptyStore);
  return {
    title: 'Evidence recall of a search on LoCoMo, within 2,000 tokens',
    figures: [
      figure('SQLite', mean(sqlite), 'share'),
      figure('PostgreSQL', mean(postgres), 'share'),
      figure('Gap', Math.abs(mean(sqlite) - mean(postgres)), 'share', atMost(0.01)),
      figure('Questions', postgres.length, 'count'),
      figure('Questions that differ', postgres.filter((share, at) => share !== sqlite[at]).length, 'count'),
    ],
  };
}
