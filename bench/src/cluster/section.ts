import { findPostgres } from '../../../scripts/postgres.js';
import { atMost, type Figure, type FigureGroup, figure } from '../figures.ts';
import { measureOverhead } from './overhead.ts';
import { type Phase, runCluster } from './run.ts';

const PLAN = { sessions: 100, connections: 1000, budget: 3000, turns: 24 };

function phaseFigures({ turnsPerSecond, turnMs, serverBytes, workerBytes }: Phase): Figure[] {
  const percentile = (share: number): number => turnMs[Math.floor(turnMs.length * share)] ?? Number.NaN;
  return [
    figure('Turns a second', turnsPerSecond, 'count'),
    figure('A turn, p50', percentile(0.5), 'ms'),
    figure('A turn, p99', percentile(0.99), 'ms'),
    figure("A server's resident memory, at most", serverBytes, 'bytes'),
    figure("A worker's", workerBytes, 'bytes'),
  ];
}

async function* clusterGroups(): AsyncGenerator<FigureGroup> {
  const run = await runCluster(PLAN);
  yield {
    title: 'Two servers, two workers, 100 busy sessions and 1,000 live connections',
    figures: phaseFigures(run.calm),
  };
  yield {
    title: 'The same, while a server and a worker are killed and PostgreSQL crashes',
    figures: [
      ...phaseFigures(run.stormy),
      figure('Items in all', run.items, 'count'),
      figure('Acknowledged items lost', run.lost, 'count', atMost(0)),
      figure('Items logged twice', run.doubled, 'count', atMost(0)),
      figure('Compactions', run.compactions, 'count'),
      figure("Of them, with a worker's summary", run.byWorkers, 'count'),
      figure('Compactions committed twice', run.compactedTwice, 'count', atMost(0)),
      figure('Requests over budget', run.overBudget, 'count', atMost(0)),
      figure('Calls that a user repeated', run.retries, 'count'),
      figure('Connections dropped or refused', run.drops, 'count'),
      figure('Clients with a gap, a repeat or a wrong order', run.followersAstray, 'count', atMost(0)),
      figure('Until the last had caught up', run.catchUpMs, 'ms'),
      figure('Processes that ended by themselves', run.crashed, 'count', atMost(0)),
    ],
  };
}

async function* overheadGroups(): AsyncGenerator<FigureGroup> {
  for (const { title, libraryMs, httpMs, floorMs } of await measureOverhead()) {
    yield {
      title: `A turn alone, at a budget of 8,000: ${title}`,
      figures: [
        figure('Through the library', libraryMs, 'ms'),
        figure('Over HTTP', httpMs, 'ms'),
        figure('Two empty requests', floorMs, 'ms'),
        figure('Ratio', httpMs / libraryMs, 'ratio', atMost(2)),
      ],
    };
  }
}

function withPostgres(
  groups: () => AsyncGenerator<FigureGroup>,
): () => AsyncGenerator<FigureGroup> | undefined {
  return () => {
    if (findPostgres()) return groups();
    console.error(`This section needs PostgreSQL's programs, on PATH or in TIERLINE_POSTGRES_BIN.\n`);
    return undefined;
  };
}

export const clusterFigures = withPostgres(clusterGroups);
export const httpFigures = withPostgres(overheadGroups);
