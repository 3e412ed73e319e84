import { join } from 'node:path';
import { withScratchFolder } from '../../../packages/cli/src/playback/scratch-folder.ts';
import { atMost, type Figure, type FigureGroup, figure } from '../figures.ts';
import { inOwnProcess } from '../own-process.ts';
import { type Checkpointing, measureGrowth } from './checkpoint-growth.ts';
import { buildLog, compareCosts, OPERATIONS, type Operation } from './lifecycle-costs.ts';
import type { TransferCosts } from './transfer-costs.ts';

const POLICIES: readonly [Checkpointing, string][] = [
  ['none', 'No checkpoints'],
  ['limited', 'The default limit of 50'],
  ['kept', 'Every one kept'],
];

async function growthGroup(): Promise<FigureGroup> {
  const figures: Figure[] = [];
  for (const [checkpointing, name] of POLICIES) {
    const { fileBytes, secondHalfRatio } = await measureGrowth(2000, checkpointing);
    figures.push(
      ...fileBytes
        .slice(1)
        .map((bytes, index) => figure(`${name}, ${500 * (index + 1)} appends`, bytes, 'bytes')),
      figure(`${name}, second half against first`, secondHalfRatio, 'ratio', atMost(1.2)),
    );
  }
  return {
    title: 'The SQLite file, with a checkpoint after each of 2,000 appends of about 140 tokens',
    figures,
  };
}

function transferGroup(costs: TransferCosts): FigureGroup {
  return {
    title: 'Export, import and erasure at 100,000 items',
    figures: [
      figure('Export to a JSON file', costs.exportMs, 'ms'),
      figure('Its size', costs.exportBytes, 'bytes'),
      figure('Heap before the export', costs.heapBeforeBytes, 'bytes'),
      figure('Peak heap', costs.peakHeapBytes, 'bytes'),
      figure('Resident memory before', costs.residentBeforeBytes, 'bytes'),
      figure('Peak resident memory', costs.peakResidentBytes, 'bytes'),
      figure('Import into a new file', costs.importMs, 'ms'),
      figure('Erasing the tenth item, with the purge', costs.eraseMs, 'ms'),
    ],
  };
}

async function costGroups(folder: string): Promise<FigureGroup[]> {
  const small = await buildLog(join(folder, 'small.db'), 1000);
  const large = await buildLog(join(folder, 'large.db'), 100_000);
  const [ofSmall, ofLarge] = await compareCosts(small, large);
  const figures = (Object.entries(OPERATIONS) as [Operation, string][]).flatMap(([operation, name]) => [
    figure(`${name}, 1,000 items`, ofSmall[operation], 'ms'),
    figure(`${name}, 100,000 items`, ofLarge[operation], 'ms'),
    figure(`${name}, 100,000 against 1,000`, ofLarge[operation] / ofSmall[operation], 'ratio', atMost(1.5)),
  ]);
  const note = `The sessions have had ${small.compactions} and ${large.compactions} compactions.`;
  return [
    { title: 'Checkpoint, fork and restore on SQLite, as medians', figures, note },
    transferGroup(await inOwnProcess(new URL('worker.ts', import.meta.url), ['transfer', large.path])),
  ];
}

export async function* checkpointFigures(): AsyncGenerator<FigureGroup> {
  yield await growthGroup();
  yield* await withScratchFolder(costGroups);
}
