import { parseArgs } from 'node:util';
import { describeMachine, findData, runCommand } from '../command.ts';
import { formatGroup } from '../figures.ts';
import { installPeers } from './installed.ts';
import { drawPlot } from './plots.ts';
import type { Race } from './race.ts';
import { billRace } from './races/bills.ts';
import { countingRace } from './races/counting.ts';
import { durableRace } from './races/durable.ts';
import { growthRace } from './races/growth.ts';
import { importRace } from './races/importing.ts';
import { steadyRace } from './races/steady.ts';
import { buildWorker } from './run-job.ts';

const RACES = new Map<string, Race>([
  ['turn', steadyRace],
  ['durable', durableRace],
  ['counting', countingRace],
  ['bills', billRace],
  ['import', importRace],
  ['growth', growthRace],
]);

const USAGE = `Usage: npm run bench:peers -- [--plots FOLDER] [--largest ITEMS] [${[...RACES.keys()].join('] [')}]`;

runCommand(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      plots: { type: 'string', default: 'bench/peers/plots' },
      largest: { type: 'string', default: '1000000' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return console.log(USAGE);
  const unknown = positionals.find((name) => !RACES.has(name));
  if (unknown !== undefined) throw new Error(`There is no race ${JSON.stringify(unknown)}. ${USAGE}`);
  if (!/^10{3,}$/.test(values.largest)) throw new Error('--largest takes a power of ten, from 1000.');
  const settings = { dataFolder: findData(), largest: Number(values.largest) };

  installPeers();
  await buildWorker();
  console.log(`${describeMachine()}\n`);
  const verdicts: boolean[] = [];
  for (const [name, race] of RACES) {
    if (positionals.length > 0 && !positionals.includes(name)) continue;
    for await (const result of race(settings)) {
      console.log(formatGroup(result));
      verdicts.push(...result.figures.flatMap(({ met }) => met ?? []));
      if (result.plot) await drawPlot(result.plot, values.plots);
    }
  }
  const met = verdicts.filter(Boolean).length;
  const seconds = Math.round(process.uptime());
  console.log(
    `${met} targets met and ${verdicts.length - met} missed, in ${seconds} s. Plots are in ${values.plots}.`,
  );
});
