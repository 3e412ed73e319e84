import { atLeast, type Figure, figure } from '../../figures.ts';
import { fileFigure } from '../../scale/file-size.ts';
import { bars } from '../plots.ts';
import type { Result } from '../race.ts';
import { runJob } from '../run-job.ts';
import type { DurableRace, DurableTimes } from '../turns.ts';
import { timeFigures, timePoints } from './turn-figures.ts';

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
  const saver = await run({ who: 'langgraph', budget: 0 });
  const delta = await run({ who: 'langgraph-delta', budget: 0 });
  const langGraph = { "LangGraph's saver": saver, 'LangGraph, delta channel': delta };
  yield { title: 'Turn 1,000 on SQLite, with no budget', figures: figuresOf(langGraph) };

  for (const budget of BUDGETS) {
    const ours = await run({ who: 'tierline', budget });
    const mastra = await run({ who: 'mastra', budget, window: Math.round(ours.meanSent) });
    const all = {
      Tierline: ours,
      'Tierline, recall on': await run({ who: 'tierline', budget, recall: true }),
      Mastra: mastra,
    };
    const at = `Turn 1,000 on SQLite, at a budget of ${budget.toLocaleString('en-US')}`;
    yield {
      title: at,
      figures: [
        ...figuresOf(all),
        figure('Faster than Mastra', mastra.medianMs / ours.medianMs, 'ratio', atLeast(1)),
        figure('The same by the mean, with compactions', mastra.meanMs / ours.meanMs, 'ratio'),
        figure("Faster than LangGraph's saver", saver.medianMs / ours.medianMs, 'ratio', atLeast(100)),
        figure('The same by the mean, with compactions', saver.meanMs / ours.meanMs, 'ratio'),
      ],
      plot: bars(`durable-${budget}`, `${at}: median ms`, timePoints({ ...all, ...langGraph }), 'log'),
    };
  }
}
