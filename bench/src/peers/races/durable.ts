import { type Figure, figure } from '../../figures.ts';
import { fileFigure } from '../../scale/file-size.ts';
import { bars } from '../plots.ts';
import type { Result } from '../race.ts';
import { runJob } from '../run-job.ts';
import type { DurableRace, DurableTimes } from '../turns.ts';
import { leads, timeFigures, timePoints } from './turn-figures.ts';

const BUDGETS = [8000, 100_000];

const run = (race: DurableRace): Promise<DurableTimes> => runJob('durableTurns', race);

function figuresOf(all: Readonly<Record<string, DurableTimes>>): Figure[] {
  return Object.entries(all).flatMap(([name, times]) => [
    ...timeFigures(name, times),
    name.startsWith('Tierline')
      ? fileFigure(`${name}: file`, times)
      : figure(`${name}: file`, times.fileBytes, 'bytes'),
  ]);
}

export async function* durableRace(): AsyncGenerator<Result> {
  const saver = await run({ who: 'langgraph' });
  const langGraph = {
    'LangGraph, defaults': saver,
    'LangGraph, saving on exit': await run({ who: 'langgraph', durability: 'exit' }),
    'LangGraph, saving deltas on exit': await run({ who: 'langgraph', durability: 'exit', channel: 'delta' }),
  };
  yield { title: 'Turn 1,000 on SQLite, with the whole history in the state', figures: figuresOf(langGraph) };

  for (const budget of BUDGETS) {
    const ours = await run({ who: 'tierline', budget });
    const window = Math.round(ours.meanSent);
    const mastra = await run({ who: 'mastra', budget, window });
    const windowed = await run({ who: 'langgraph', durability: 'exit', window });
    const all = {
      Tierline: ours,
      'Tierline, recall on': await run({ who: 'tierline', budget, recall: true }),
      Mastra: mastra,
      'LangGraph, saving a window on exit': windowed,
    };
    const at = `Turn 1,000 on SQLite, at a budget of ${budget.toLocaleString('en-US')}`;
    yield {
      title: at,
      figures: [
        ...figuresOf(all),
        ...leads('Faster than Mastra', ours, mastra, 1),
        ...leads('Faster than LangGraph with an equal window', ours, windowed, 100),
        ...leads("Faster than LangGraph's defaults", ours, saver, 100),
      ],
      plot: bars(`durable-${budget}`, `${at}: median ms`, timePoints({ ...all, ...langGraph }), 'log'),
    };
  }
}
