import { statSync } from 'node:fs';
import { join } from 'node:path';
import { memoryStore } from '@tierline/store-memory';
import { sqliteStore } from '@tierline/store-sqlite';
import { withScratchFolder } from '../../../packages/cli/src/playback/scratch-folder.ts';
import { liveMemory } from '../scale/memory.ts';
import { BUDGET } from '../scale/synthetic-chat.ts';
import { median } from '../scale/timing.ts';
import { Script } from './contestant.ts';
import { type TierlineSetup, tierline } from './tierline.ts';

export interface GrowthRace {
  readonly store: 'memory' | 'sqlite';
  readonly largest: number;
}

export interface Grown {
  readonly items: number;
  readonly turnMs: number;
  readonly recallTurnMs: number;
  readonly memoryBytes: number;
  readonly fileBytes: number;
}

const SMALLEST = 1000;
/** Messages given at once while the log is filled. */
const BATCH = 100;
const TURNS = 150;
const RECALL_TURNS = 50;

async function grow(setup: TierlineSetup, largest: number, path?: string): Promise<Grown[]> {
  const script = new Script();
  const contestant = await tierline(setup);
  let logged = 0;
  const medianMs = async (count: number, recall: boolean): Promise<number> => {
    contestant.recall = recall;
    const times: number[] = [];
    while (times.length < count) times.push((await contestant.turn(...script.exchange())).ms);
    logged += 2 * count;
    return median(times);
  };
  const sizes: Grown[] = [];
  for (let items = SMALLEST; items <= largest; items *= 10) {
    for (; logged < items - 2 * (TURNS + RECALL_TURNS); logged += BATCH) {
      contestant.catchUp(script.history(BATCH));
      await medianMs(1, false);
    }
    const times = { turnMs: await medianMs(TURNS, false), recallTurnMs: await medianMs(RECALL_TURNS, true) };
    const { heapBytes, arrayBufferBytes } = liveMemory();
    const fileBytes = path === undefined ? 0 : statSync(path).size;
    sizes.push({ items, ...times, memoryBytes: heapBytes + arrayBufferBytes, fileBytes });
  }
  await contestant.close();
  return sizes;
}

/** One session, measured as it passes each power of ten. */
export function growSession({ store, largest }: GrowthRace): Promise<Grown[]> {
  return withScratchFolder(async (folder) => {
    const run = (name: string, items: number): Promise<Grown[]> => {
      const path = store === 'sqlite' ? join(folder, name) : undefined;
      return grow(
        { store: path ? sqliteStore(path) : memoryStore(), budget: BUDGET, history: 'new' },
        items,
        path,
      );
    };
    // The compiler must be as warm for the smallest size as for the largest.
    await run('warm-up.db', 10 * SMALLEST);
    return run('growth.db', largest);
  });
}
