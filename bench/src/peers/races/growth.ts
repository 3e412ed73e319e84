import { figure } from '../../figures.ts';
import { lines, type Point } from '../plots.ts';
import type { Result, Settings } from '../race.ts';
import { runJob } from '../run-job.ts';

const STORES = { memory: 'Memory store', sqlite: 'SQLite' } as const;

export async function* growthRace({ largest }: Settings): AsyncGenerator<Result> {
  const times: Point[] = [];
  const memory: Point[] = [];
  const figures = [];
  for (const store of ['memory', 'sqlite'] as const) {
    const name = STORES[store];
    for (const grown of await runJob('growSession', { store, largest })) {
      const { items, turnMs, recallTurnMs, memoryBytes, fileBytes } = grown;
      const at = `${name}, ${items.toLocaleString('en-US')} items`;
      figures.push(
        figure(`${at}: a turn`, turnMs, 'ms'),
        figure(`${at}: with recall`, recallTurnMs, 'ms'),
        figure(`${at}: heap and array buffers`, memoryBytes, 'bytes'),
        ...(fileBytes > 0 ? [figure(`${at}: file`, fileBytes, 'bytes')] : []),
      );
      times.push({ name, items, value: turnMs }, { name: `${name}, recall on`, items, value: recallTurnMs });
      memory.push({ name, items, value: memoryBytes / 1e6 });
    }
  }
  const plot = lines('growth', { 'A turn, median ms': times, 'Heap and array buffers, MB': memory });
  yield { title: 'One session as it grows, at a budget of 32,000', figures, plot };
}
