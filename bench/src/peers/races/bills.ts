import { atLeast, atMost, figure } from '../../figures.ts';
import { type Billed, type BillRace, TRIMMERS } from '../bills.ts';
import { bars } from '../plots.ts';
import type { Result, Settings } from '../race.ts';
import { runJob } from '../run-job.ts';

const BUDGETS = [32_000, 64_000];

const retained = ({ inPrompt, needed }: Billed): number => inPrompt / needed;

export async function* billRace({ dataFolder }: Settings): AsyncGenerator<Result> {
  if (dataFolder === undefined) return;
  for (const budget of BUDGETS) {
    const run = (who: BillRace['who']): Promise<Billed> =>
      runJob('billTranscripts', { who, budget, dataFolder });
    const ours = await run('Tierline');
    const peers: [string, Billed][] = [];
    for (const who of Object.keys(TRIMMERS)) peers.push([who, await run(who as BillRace['who'])]);
    const all: [string, Billed][] = [['Tierline', ours], ...peers];
    const at = `Both agent runs at a budget of ${budget.toLocaleString('en-US')}`;
    const best = Math.max(...peers.map(([, billed]) => retained(billed)));
    yield {
      title: at,
      figures: [
        figure('Requests', ours.requests, 'count'),
        ...all.flatMap(([name, billed]) => [
          figure(`${name}: billed input, in tokens`, billed.billed, 'count'),
          figure(`${name}: needed identifiers in the prompt`, retained(billed), 'share'),
          figure(`${name}: requests over budget`, billed.overBudget, 'count'),
          figure(`${name}: requests without the newest message`, billed.unasked, 'count'),
        ]),
        ...peers.map(([name, { billed }]) =>
          figure(
            `Billed, against ${name}`,
            ours.billed / billed,
            'ratio',
            name.startsWith('trimMessages') ? atMost(1 / 5) : undefined,
          ),
        ),
        figure('Identifiers, ahead of the best peer by', retained(ours) - best, 'share', atLeast(0)),
      ],
      plot: bars(
        `billed-${budget}`,
        `${at}: billed input, millions of tokens`,
        all.map(([name, billed]) => ({
          name: `${name} (keeps ${(100 * retained(billed)).toFixed(1)}%)`,
          value: billed.billed / 1e6,
        })),
        'linear',
      ),
    };
  }
}
