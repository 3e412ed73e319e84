import { pythonSandbox, type Sandbox, type SandboxRunOptions } from '@tierline/agent';
import { createTierline } from '@tierline/core';
import { memoryStore } from '@tierline/store-memory';
import { type FigureGroup, figure } from './figures.ts';
import { medians, timed } from './scale/timing.ts';

const COLD_STARTS = 5;
const WARM_RUNS = 100;
const OTHER_FILES = 2000;
const ROWS = 10_000;
const TOTAL =
  'import csv; print(sum(int(row["amount"]) for row in csv.DictReader(open("/project/sales.csv"))))';

async function timeRun(sandbox: Sandbox, code: string, options?: SandboxRunOptions): Promise<{ ms: number }> {
  const [ms, { ok, stderr }] = await timed(() => sandbox.run(code, options));
  if (!ok) throw new Error(stderr);
  return { ms };
}

export async function* sandboxFigures(): AsyncGenerator<FigureGroup> {
  const cold = await medians(COLD_STARTS, () => {
    const sandbox = pythonSandbox();
    return timeRun(sandbox, 'print(1)').finally(() => sandbox.close());
  });

  const project = createTierline({ store: memoryStore() }).project('shop');
  await project.addFiles([
    {
      path: 'sales.csv',
      content: `id,amount\n${Array.from({ length: ROWS }, (_, n) => `${n},${n % 97}\n`).join('')}`,
    },
    ...Array.from({ length: OTHER_FILES }, (_, n) => ({ path: `notes/${n}.md`, content: `Note ${n}` })),
  ]);
  const sandbox = pythonSandbox();
  const run = (code: string) => (): Promise<{ ms: number }> =>
    timeRun(sandbox, code, { project, scope: 'shop' });
  await run('pass')();
  const warm = await medians(WARM_RUNS, run('print(1)'));
  const total = await medians(WARM_RUNS / 5, run(TOTAL));
  await sandbox.close();

  yield {
    title: `Python in the sandbox, with a project of ${OTHER_FILES + 1} files for the warm runs`,
    figures: [
      figure(`Cold start and print(1), median of ${COLD_STARTS}`, cold.ms, 'ms'),
      figure(`Warm print(1), median of ${WARM_RUNS}`, warm.ms, 'ms'),
      figure(`Warm sum over a CSV of ${ROWS} rows, median of ${WARM_RUNS / 5}`, total.ms, 'ms'),
    ],
  };
}
