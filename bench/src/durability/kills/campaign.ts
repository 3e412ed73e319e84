import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { withScratchFolder } from '../../../../packages/cli/src/playback/scratch-folder.ts';
import { Random } from '../../../../packages/cli/src/sample/random.ts';
import { bundle } from '../child.ts';
import { inspect, type Problems } from './inspect.ts';
import { type Death, runUntilKilled } from './kill.ts';
import { EMPTY, type Ledger } from './ledger.ts';
import type { KillPlan, Target } from './plan.ts';
import { writeSchemaOne } from './schema-one.ts';

export type Moment = Pick<KillPlan, 'target' | 'trigger' | 'share'>;

export interface Kill extends Moment {
  /** For a migration: one of its statements had run, and it had not committed. For a summary: the summarizer was running. */
  readonly landedInside: boolean;
  readonly acknowledgedItems: number;
  readonly problems: Problems;
}

/** All but the last are on one file, so each starts from what the kills before it left. */
const ROUND: readonly Target[] = [
  'creation',
  'append',
  'compaction',
  'summary',
  'checkpoint',
  'fork',
  'erasure',
  'import',
  'append',
  'upgrade',
];

/** Ten kills a round. The rounds take turns at the two triggers. */
export function seededMoments(rounds: number, seed: number): Moment[] {
  const random = new Random(seed);
  return Array.from({ length: rounds }, (_, round) =>
    ROUND.map(
      (target): Moment => ({
        target,
        trigger: round % 2 ? 'clock' : 'statement',
        share: random.between(0, 999) / 1000,
      }),
    ),
  ).flat();
}

function landedInside(target: Target, death: Death, version: number): boolean {
  if (target === 'creation') return death.hadBegunMigration && version === 0;
  if (target === 'upgrade') return death.hadBegunMigration && version === 1;
  return death.wasInTarget && (target !== 'summary' || death.wasSummarizing);
}

/** Kills a child at each moment. A migration starts another file, and any other goes on with the last. */
export function runKills(
  moments: readonly Moment[],
  { oldSessions }: { oldSessions: number },
): Promise<Kill[]> {
  return withScratchFolder(async (folder) => {
    const victim = await bundle(new URL('victim.ts', import.meta.url), folder);
    const oldPath = join(folder, 'schema-1.db');
    const oldLedger = await writeSchemaOne(oldPath, oldSessions);
    const kills: Kill[] = [];
    let file: { path: string; ledger: Ledger } = { path: join(folder, 'first.db'), ledger: EMPTY };
    for (const [seed, moment] of moments.entries()) {
      const { target } = moment;
      if (target === 'creation' || target === 'upgrade')
        file = { path: join(folder, `${seed}.db`), ledger: target === 'upgrade' ? oldLedger : EMPTY };
      const { path } = file;
      if (target === 'upgrade') copyFileSync(oldPath, path);
      const death = await runUntilKilled(victim, { ...moment, path, seed }, file.ledger);
      const { problems, version, ledger } = await inspect(path, death);
      const { acknowledgedItems } = death;
      kills.push({
        ...moment,
        landedInside: landedInside(target, death, version),
        acknowledgedItems,
        problems,
      });
      file = { path, ledger };
    }
    return kills;
  });
}
