import { atMost, type FigureGroup, figure } from '../figures.ts';
import { inOwnProcess } from '../own-process.ts';
import type { BulkMeasurement } from './worker.ts';

const RECORDS = 50_000;
const WORKER = new URL('worker.ts', import.meta.url);

export async function* bulkFigures(): AsyncGenerator<FigureGroup> {
  for (const project of [['shop'], []]) {
    const { heapBytes, ...run } = await inOwnProcess<BulkMeasurement>(WORKER, [String(RECORDS), ...project]);
    const middle = Math.floor(heapBytes.length / 2);
    const growth = Math.max(...heapBytes.slice(middle)) / Math.max(...heapBytes.slice(0, middle));
    yield {
      title: `50,000 records on SQLite at a budget of 8,000, ${project.length > 0 ? 'in' : 'without'} a project`,
      figures: [
        figure('Records lost or doubled', Math.abs(RECORDS - run.counted), 'count', atMost(0)),
        figure('Peak heap of the second half against the first', growth, 'ratio', atMost(1.1)),
        figure('Model calls', run.calls, 'count'),
        figure('Time', run.ms, 'ms'),
        figure('Model calls of a second run', run.rerunCalls, 'count', atMost(0)),
        figure('Time of a second run', run.rerunMs, 'ms'),
        figure('Text of the records', run.textBytes, 'bytes'),
        figure('The file', run.fileBytes, 'bytes'),
      ],
      note: `Heap in MB after each tenth, and at the end: ${heapBytes.map((bytes) => (bytes / 1e6).toFixed(1)).join(', ')}`,
    };
  }
}
