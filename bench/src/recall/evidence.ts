import { join } from 'node:path';
import { memoryStore } from '@tierline/store-memory';
import { sqliteStore } from '@tierline/store-sqlite';
import { withScratchFolder } from '../../../packages/cli/src/playback/scratch-folder.ts';
import { mean } from '../scale/timing.ts';
import { type Chat, evidenceShares, type Searcher } from './chat.ts';
import { askerOf, hasRecall, preparing, searching, withChat } from './library.ts';
import { bestRecipe, plainBm25 } from './recipes.ts';
import { SMALL_TALK, UNRELATED } from './requests.ts';

export const BUDGETS = [2000, 8000] as const;
const REQUEST_BUDGET = 8000;

export type Method = 'plain' | 'recipe' | 'thriftyRecipe' | 'search';
export type Measure =
  `${Method} ${(typeof BUDGETS)[number]}` | 'sqlite 2000' | 'request' | 'smallTalk' | 'unrelated';

/** For each measure, a value from 0 to 1 for each question or message. */
export type Outcomes = ReadonlyMap<Measure, readonly number[]>;

export const meanOf = (all: readonly Outcomes[], measure: Measure): number =>
  mean(all.flatMap((outcomes) => outcomes.get(measure) ?? []));

export async function measureChat(chat: Chat): Promise<Outcomes> {
  const outcomes = new Map<Measure, number[]>();
  const measure = async (method: Method, search: Searcher): Promise<void> => {
    for (const budget of BUDGETS)
      outcomes.set(`${method} ${budget}`, await evidenceShares(chat, search, budget));
  };
  await measure('plain', plainBm25(chat.turns));
  await measure('recipe', bestRecipe(chat.turns, 0));
  await measure('thriftyRecipe', bestRecipe(chat.turns, 0.5));
  await withChat(memoryStore(), chat, async (session) => {
    await measure('search', searching(session));
    const ask = await askerOf(session);
    outcomes.set('request', await evidenceShares(chat, preparing(ask, chat), REQUEST_BUDGET));
    for (const [name, messages] of [
      ['smallTalk', SMALL_TALK],
      ['unrelated', UNRELATED],
    ] as const) {
      const recalled: number[] = [];
      for (const message of messages) recalled.push(Number(hasRecall(await ask(message, REQUEST_BUDGET))));
      outcomes.set(name, recalled);
    }
  });
  await withScratchFolder((folder) =>
    withChat(sqliteStore(join(folder, 'recall.db')), chat, async (session) => {
      outcomes.set('sqlite 2000', await evidenceShares(chat, searching(session), 2000));
    }),
  );
  return outcomes;
}
