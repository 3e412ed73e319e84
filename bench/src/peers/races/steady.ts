import { atLeast, figure } from '../../figures.ts';
import { bars } from '../plots.ts';
import type { Result } from '../race.ts';
import { runJob } from '../run-job.ts';
import type { SteadyRace, SteadyTimes } from '../turns.ts';
import { timeFigures, timePoints } from './turn-figures.ts';

export async function* steadyRace(): AsyncGenerator<Result> {
  const run = (race: SteadyRace): Promise<SteadyTimes> => runJob('steadyTurns', race);
  const [full, fresh] = [await run({ who: 'full' }), await run({ who: 'new' })];
  const [mastra, langChain] = [await run({ who: 'mastra' }), await run({ who: 'langchain' })];
  const all = {
    'Tierline, new message only': fresh,
    'Tierline, all resent': full,
    'Tierline, new message only, recall on': await run({ who: 'new', recall: true }),
    'Tierline, all resent, recall on': await run({ who: 'full', recall: true }),
    "Mastra's contiguous limiter": mastra,
    'trimMessages, counts cached': langChain,
  };
  const lead = (ours: SteadyTimes, field: 'medianMs' | 'meanMs'): number =>
    Math.min(mastra[field], langChain[field]) / ours[field];
  yield {
    title: 'A turn on 10,000 messages, at a budget of 100,000',
    figures: [
      ...Object.entries(all).flatMap(([name, times]) => [
        ...timeFigures(name, times),
        figure(`${name}: the first call`, times.firstMs, 'ms'),
      ]),
      figure('Faster than the faster peer, all resent', lead(full, 'medianMs'), 'ratio', atLeast(5)),
      figure('The same by the mean, with compactions', lead(full, 'meanMs'), 'ratio'),
      figure('Faster than the faster peer, new message only', lead(fresh, 'medianMs'), 'ratio', atLeast(30)),
      figure('The same by the mean, with compactions', lead(fresh, 'meanMs'), 'ratio'),
    ],
    plot: bars('turn', 'A turn on 10,000 messages: median ms', timePoints(all), 'log'),
  };
}
