import { figure } from '../../figures.ts';
import { bars } from '../plots.ts';
import type { Result } from '../race.ts';
import { runJob } from '../run-job.ts';
import type { SteadyRace, SteadyTimes } from '../turns.ts';
import { leads, timeFigures, timePoints } from './turn-figures.ts';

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
  const faster = mastra.medianMs < langChain.medianMs ? mastra : langChain;
  yield {
    title: 'A turn on 10,000 messages, at a budget of 100,000',
    figures: [
      ...Object.entries(all).flatMap(([name, times]) => [
        ...timeFigures(name, times),
        figure(`${name}: the first call`, times.firstMs, 'ms'),
      ]),
      ...leads('Faster than the faster peer, all resent', full, faster, 5),
      ...leads('Faster than the faster peer, new message only', fresh, faster, 30),
    ],
    plot: bars('turn', 'A turn on 10,000 messages: median ms', timePoints(all), 'log'),
  };
}
