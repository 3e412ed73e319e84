import { join } from 'node:path';
import { memoryStore } from '@tierline/store-memory';
import { sqliteStore } from '@tierline/store-sqlite';
import { withScratchFolder } from '../../../packages/cli/src/playback/scratch-folder.ts';
import { atMost, type FigureGroup, figure } from '../figures.ts';
import { medians } from '../scale/timing.ts';
import { runAiSdk } from './ai-sdk-loop.ts';
import { Script } from './script.ts';
import { runTierline } from './tierline-loop.ts';

const RUNS = 3;

type Loop = (script: Script) => Promise<void>;

async function stepAt(step: number, loop: Loop): Promise<number> {
  const script = new Script();
  await loop(script);
  return script.overheadMs(step);
}

async function compare(isBare: boolean): Promise<FigureGroup> {
  const onSqlite =
    (readOnly: boolean): Loop =>
    (script) =>
      withScratchFolder((folder) =>
        runTierline(script, sqliteStore(join(folder, 'loop.db')), { isBare, readOnly }),
      );
  const ms = await medians(RUNS, async () => ({
    streamed: await stepAt(500, (script) => runAiSdk(script, { isBare, isStreamed: true })),
    whole: isBare ? await stepAt(500, (script) => runAiSdk(script, { isBare, isStreamed: false })) : 0,
    memory: await stepAt(500, (script) => runTierline(script, memoryStore(), { isBare, readOnly: true })),
    sqlite: await stepAt(500, onSqlite(true)),
    effect: await stepAt(500, onSqlite(false)),
  }));
  return {
    title: `Step 500 of a tool loop, ${isBare ? 'with a bare model' : "through each side's OpenAI client"}`,
    figures: [
      figure("The AI SDK's streamText", ms.streamed, 'ms'),
      ...(isBare ? [figure('Its generateText', ms.whole, 'ms')] : []),
      figure('Tierline in memory', ms.memory, 'ms'),
      figure('On SQLite', ms.sqlite, 'ms'),
      figure('On SQLite, with a tool that has an effect', ms.effect, 'ms'),
      figure('In memory, against streamText', ms.memory / ms.streamed, 'ratio', atMost(1)),
    ],
  };
}

export async function* loopFigures(): AsyncGenerator<FigureGroup> {
  yield await compare(false);
  yield await compare(true);
}
