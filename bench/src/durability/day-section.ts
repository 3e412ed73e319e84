import { atMost, type FigureGroup, figure, under } from '../figures.ts';
import { inOwnProcess } from '../own-process.ts';
import { mean } from '../scale/timing.ts';
import type { Day, DayPlan } from './day.ts';

const PLAN: DayPlan = { agents: 10, items: 5000, budget: 126_000 };

export async function* dayFigures(): AsyncGenerator<FigureGroup> {
  const { before, samples, fileBytes, textBytes, meanTokens, counts } = await inOwnProcess<Day>(
    new URL('worker.ts', import.meta.url),
    ['day', JSON.stringify(PLAN)],
  );
  const heaps = samples.map(({ heapBytes }) => heapBytes);
  const peak = Math.max(...samples.map(({ heapBytes, arrayBufferBytes }) => heapBytes + arrayBufferBytes));
  const sizes = Object.entries(meanTokens).map(([kind, tokens]) => `${kind} ${Math.round(tokens)}`);
  yield {
    title:
      'A simulated day of 10 concurrent agents, 5,000 items each, on one SQLite file at a budget of 126,000',
    figures: [
      figure('Heap before the agents start', before.heapBytes, 'bytes'),
      ...heaps.map((bytes, index) => figure(`Heap after ${index + 1}0% of the day`, bytes, 'bytes')),
      figure(
        'Heap, last 30% against 30 to 50%',
        mean(heaps.slice(-3)) / mean(heaps.slice(2, 5)),
        'ratio',
        atMost(1.1),
      ),
      figure('Peak heap and array buffers, whole process', peak, 'bytes'),
      figure('The same for each agent', peak / PLAN.agents, 'bytes', under(50e6)),
      figure('Text for each agent', textBytes / PLAN.agents, 'bytes'),
      figure('Disk for each agent', fileBytes / PLAN.agents, 'bytes', under(100e6)),
      figure('Requests', counts.requests, 'count'),
      figure('Of those, with recall (from a sample)', counts.recalls, 'count'),
      figure('Compactions', counts.compactions, 'count'),
      figure('Automatic checkpoints', counts.checkpoints, 'count'),
      figure('Error events', counts.errors, 'count', atMost(0)),
    ],
    note: `Mean tokens in an item: ${sizes.join(', ')}. The heap is taken after a full collection.`,
  };
}
