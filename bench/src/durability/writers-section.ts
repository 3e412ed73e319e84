import { atMost, type FigureGroup, figure } from '../figures.ts';
import { median } from '../scale/timing.ts';
import { measureContention, WRITERS } from './writers.ts';

const APPENDS = 1000;

export async function* writerFigures(): AsyncGenerator<FigureGroup> {
  for (const { sharing, totalMs, appendMs, errors, discrepancies } of await measureContention(APPENDS)) {
    const { lost, doubled, unknown, writersOutOfOrder } = discrepancies;
    const sorted = appendMs.toSorted((a, b) => a - b);
    yield {
      title: `${WRITERS} processes each append 1,000 messages of about 140 tokens to one SQLite file: ${sharing}`,
      figures: [
        figure('Errors that reached a caller or a listener', errors.length, 'count', atMost(0)),
        figure('Items lost, doubled or changed', lost + doubled + unknown, 'count', atMost(0)),
        figure('Writers whose order was not kept', writersOutOfOrder, 'count', atMost(0)),
        figure('Appends a second, in all', (appendMs.length / totalMs) * 1000, 'count'),
        figure('An append, median', median(appendMs), 'ms'),
        figure('An append, p99', sorted[Math.floor(sorted.length * 0.99)] ?? Number.NaN, 'ms'),
        figure('The slowest append', sorted.at(-1) ?? Number.NaN, 'ms'),
      ],
      note: [...new Set(errors)].join('\n'),
    };
  }
}
