import { atMost, type Figure, type FigureGroup, figure, under } from '../figures.ts';
import { inOwnProcess } from '../own-process.ts';
import type { BacklogCosts } from './backlog.ts';
import { fileFigure } from './file-size.ts';
import type { TurnCosts } from './turn-costs.ts';
import type { Task } from './worker.ts';

const SMALL = 1000;
const LARGE = 100_000;
const HEAP_LIMIT = under(50e6);
const HEAP_NOTE =
  'The heap is the whole process after a full collection: Node, the TypeScript loader and the tokenizer included.';

const inWorker = <Result>(task: Task, items: number): Promise<Result> =>
  inOwnProcess(new URL('worker.ts', import.meta.url), [task, String(items)]);

function timeFigures(small: TurnCosts, large: TurnCosts): Figure[] {
  const growth = (name: string, field: 'turnMs' | 'openMs' | 'openAndTurnMs'): Figure[] => [
    figure(`${name}, 1,000 items`, small[field], 'ms'),
    figure(`${name}, 100,000 items`, large[field], 'ms'),
    figure(`${name}, 100,000 against 1,000`, large[field] / small[field], 'ratio', atMost(1.5)),
  ];
  return [
    ...growth('A turn', 'turnMs'),
    ...growth('Opening', 'openMs'),
    ...growth('Opening and the first turn', 'openAndTurnMs'),
    figure('Tier lookup by status, 100,000 items', large.statusMs, 'ms', atMost(50)),
    figure('Tier lookup by explain, 100,000 items', large.explainMs, 'ms', atMost(50)),
    figure('Scoring, for each item', large.scoringMsPerItem, 'ms', atMost(10)),
    figure('Loading 1,000 of 100,000 items', large.loadThousandMs, 'ms', atMost(200)),
  ];
}

function spaceFigures({ heapBytes, arrayBufferBytes, file }: TurnCosts): Figure[] {
  if (!file) return [];
  return [
    figure('Heap, 100,000 items', heapBytes, 'bytes', HEAP_LIMIT),
    figure('Heap and array buffers', heapBytes + arrayBufferBytes, 'bytes', HEAP_LIMIT),
    fileFigure('File', file),
  ];
}

export async function* scaleFigures(): AsyncGenerator<FigureGroup> {
  for (const store of ['memory', 'sqlite'] as const) {
    const small = await inWorker<TurnCosts>(store, SMALL);
    const large = await inWorker<TurnCosts>(store, LARGE);
    yield {
      title: `The ${store} store: synthetic messages of about 140 tokens, logged turn by turn at a budget of 32,000, without recall`,
      figures: [...timeFigures(small, large), ...spaceFigures(large)],
    };
  }
}

export async function* backlogFigures(): AsyncGenerator<FigureGroup> {
  const { firstTurnMs, peakHeapBytes } = await inWorker<BacklogCosts>('backlog', LARGE);
  yield {
    title: 'The first turn after 100,000 synthetic items are appended on SQLite',
    figures: [figure('Time', firstTurnMs, 'ms'), figure('Peak heap', peakHeapBytes, 'bytes', HEAP_LIMIT)],
    note: `${HEAP_NOTE} It is sampled between calls to the store.`,
  };
}
