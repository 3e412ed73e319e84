import { statSync } from 'node:fs';
import { join } from 'node:path';
import { memoryStore } from '@tierline/store-memory';
import { sqliteStore } from '@tierline/store-sqlite';
import { withScratchFolder } from '../../../packages/cli/src/playback/scratch-folder.ts';
import { o200kTokenizer } from '../../../packages/core/src/tokens/o200k.ts';
import { mean, median } from '../scale/timing.ts';
import { type Contestant, type Said, Script, type Turn } from './contestant.ts';
import { langChainTrimmer, langGraphSaver, type SaverSetup } from './langchain.ts';
import { mastraLimiter, mastraMemory } from './mastra.ts';
import { tierline } from './tierline.ts';

export interface TurnTimes {
  readonly medianMs: number;
  /** With the turns that compact. */
  readonly meanMs: number;
  readonly slowestMs: number;
  readonly meanSent: number;
}

export interface SteadyRace {
  readonly who: 'full' | 'new' | 'mastra' | 'langchain';
  readonly recall?: boolean;
}

export interface DurableRace extends SaverSetup {
  readonly who: 'tierline' | 'mastra' | 'langgraph';
  readonly budget?: number;
  readonly recall?: boolean;
}

export type SteadyTimes = TurnTimes & { readonly firstMs: number };
export type DurableTimes = TurnTimes & Record<'fileBytes' | 'textBytes' | 'items', number>;

const STEADY_MESSAGES = 10_000;
const STEADY_BUDGET = 100_000;
/** Several cycles from one compaction to the next. The first third warms the compiler. */
const STEADY_TURNS = 900;
/** `trimMessages` takes seconds. */
const SLOW_TURNS = 9;
const DURABLE_TURNS = 1000;
/** One cycle and a half at the largest budget. */
const DURABLE_MEASURED = 120;

function timesOf(turns: readonly Turn[]): TurnTimes {
  const times = turns.map(({ ms }) => ms);
  const meanSent = mean(turns.map(({ sent }) => sent));
  return { medianMs: median(times), meanMs: mean(times), slowestMs: Math.max(...times), meanSent };
}

async function steadyContestant({ who, recall = false }: SteadyRace, history: Said[]): Promise<Contestant> {
  if (who === 'mastra') return mastraLimiter(history, STEADY_BUDGET);
  if (who === 'langchain') return langChainTrimmer(history, STEADY_BUDGET, o200kTokenizer.count);
  const contestant = await tierline({ store: memoryStore(), budget: STEADY_BUDGET, history: who, recall });
  contestant.catchUp(history);
  return contestant;
}

/** Turns in memory, on top of a history that the first of them meets cold. */
export async function steadyTurns(race: SteadyRace): Promise<SteadyTimes> {
  const script = new Script();
  const contestant = await steadyContestant(race, script.history(STEADY_MESSAGES));
  const { ms: firstMs } = await contestant.turn(...script.exchange());
  const count = race.who === 'langchain' ? SLOW_TURNS : STEADY_TURNS;
  const turns: Turn[] = [];
  while (turns.length < count) turns.push(await contestant.turn(...script.exchange()));
  await contestant.close?.();
  return { firstMs, ...timesOf(turns.slice(count / 3)) };
}

function durableContestant(race: DurableRace, path: string): Promise<Contestant> {
  const { who, budget = 0, recall = false, window = 0 } = race;
  if (who === 'tierline') return tierline({ store: sqliteStore(path), budget, history: 'new', recall });
  if (who === 'mastra') return mastraMemory(path, budget, window);
  return langGraphSaver(path, race);
}

/** The last turns of a thousand on a new SQLite file, in WAL mode at `synchronous=NORMAL`. */
export function durableTurns(race: DurableRace): Promise<DurableTimes> {
  return withScratchFolder(async (folder) => {
    const path = join(folder, 'race.db');
    const contestant = await durableContestant(race, path);
    const script = new Script();
    const turns: Turn[] = [];
    let textBytes = 0;
    while (turns.length < DURABLE_TURNS) {
      const exchange = script.exchange();
      textBytes += Buffer.byteLength(exchange.join(''));
      turns.push(await contestant.turn(...exchange));
    }
    await contestant.close?.();
    const size = { fileBytes: statSync(path).size, textBytes, items: 2 * DURABLE_TURNS };
    return { ...timesOf(turns.slice(-DURABLE_MEASURED)), ...size };
  });
}
