import { atLeast, atMost, type Figure, type FigureGroup, figure } from '../../figures.ts';
import { type Kill, runKills, seededMoments } from './campaign.ts';
import { CHECKS, type Problems } from './inspect.ts';
import type { Target } from './plan.ts';

const ROUNDS = 20;
const SEED = 1;

const PLACES: Readonly<Record<Target, string>> = {
  creation: 'The migration that creates a file',
  upgrade: 'The migration from schema 1',
  append: 'Appends and turns',
  compaction: 'A compaction by the rules',
  summary: 'A summarizer that holds the lease',
  checkpoint: 'A checkpoint, a restore and its undo',
  fork: 'A fork',
  import: 'An import',
  erasure: 'An erasure and its purge',
};

function landingFigures(kills: readonly Kill[]): Figure[] {
  return Object.entries(PLACES).flatMap(([place, name]) =>
    ['statement', 'clock'].map((by) => {
      const aimed = kills.filter(({ target, trigger }) => target === place && trigger === by);
      const inside = aimed.filter(({ landedInside }) => landedInside);
      return figure(`${name}, of ${aimed.length} by ${by}`, inside.length, 'count');
    }),
  );
}

export async function* killFigures(): AsyncGenerator<FigureGroup> {
  const kills = await runKills(seededMoments(ROUNDS, SEED), { oldSessions: 10_000 });
  const failures = (Object.entries(CHECKS) as [keyof Problems, string][]).map(([check, name]) =>
    figure(name, kills.filter(({ problems }) => problems[check].length > 0).length, 'count', atMost(0)),
  );
  const details = kills.flatMap(({ target, problems }, index) =>
    Object.values(problems).flatMap((found) =>
      found.map((problem) => `Kill ${index}, ${target}: ${problem}`),
    ),
  );
  yield {
    title: 'SIGKILLs of processes that write to a SQLite file',
    figures: [
      figure('Kills', kills.length, 'count', atLeast(200)),
      figure(
        'Items acknowledged',
        kills.reduce((sum, kill) => sum + kill.acknowledgedItems, 0),
        'count',
      ),
      ...failures,
    ],
    note: details.join('\n'),
  };
  yield { title: 'Kills that landed inside what they were aimed at', figures: landingFigures(kills) };
}
