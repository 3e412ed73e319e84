import { parseArgs } from 'node:util';
import { bulkFigures } from './bulk/section.ts';
import { clusterFigures, httpFigures } from './cluster/section.ts';
import { describeMachine, findData, runCommand } from './command.ts';
import { countingFigures } from './counting.ts';
import { checkpointFigures } from './durability/checkpoint-section.ts';
import { dayFigures } from './durability/day-section.ts';
import { flashSaveFigures } from './durability/flash-save-section.ts';
import { killFigures } from './durability/kills/section.ts';
import { writerFigures } from './durability/writers-section.ts';
import { type FigureGroup, formatGroup } from './figures.ts';
import { loopFigures } from './loop/section.ts';
import { parserFigures } from './parsers/section.ts';
import { postgresFigures } from './postgres/section.ts';
import { recallFigures } from './recall/section.ts';
import { sandboxFigures } from './sandbox.ts';
import { backlogFigures, scaleFigures } from './scale/section.ts';
import { sourceTreeFigures } from './source-tree/section.ts';
import { storageFigures } from './storage.ts';
import { transcriptFigures } from './transcripts/section.ts';

type Groups = Iterable<FigureGroup> | AsyncIterable<FigureGroup>;

/** A section that is nothing without the public data gives undefined when there is none. */
const SECTIONS = new Map<string, (dataFolder: string | undefined) => Groups | undefined>([
  ['transcripts', (data) => (data === undefined ? undefined : transcriptFigures(data))],
  ['tokens', (data) => (data === undefined ? undefined : countingFigures(data))],
  ['parsers', parserFigures],
  ['recall', recallFigures],
  ['storage', storageFigures],
  ['scale', scaleFigures],
  ['backlog', backlogFigures],
  ['postgres', postgresFigures],
  ['source-tree', sourceTreeFigures],
  ['kills', killFigures],
  ['writers', writerFigures],
  ['checkpoints', checkpointFigures],
  ['flash-save', flashSaveFigures],
  ['day', dayFigures],
  ['bulk', bulkFigures],
  ['loop', loopFigures],
  ['sandbox', sandboxFigures],
  ['cluster', clusterFigures],
  ['http', httpFigures],
]);

const USAGE = `Usage: npm run bench -- [--json] [${[...SECTIONS.keys()].join('] [')}]`;

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { json: { type: 'boolean' }, help: { type: 'boolean', short: 'h' } },
  });
  if (values.help) return console.log(USAGE);
  const unknown = positionals.find((name) => !SECTIONS.has(name));
  if (unknown !== undefined) throw new Error(`There is no section ${JSON.stringify(unknown)}. ${USAGE}`);

  const print = values.json ? () => undefined : console.log;
  const dataFolder = findData();
  const machine = describeMachine();
  print(`${machine}\n`);
  const groups: (FigureGroup & { readonly section: string })[] = [];
  const skipped: string[] = [];
  for (const [section, measure] of SECTIONS) {
    if (positionals.length > 0 && !positionals.includes(section)) continue;
    const results = measure(dataFolder);
    if (!results) skipped.push(section);
    for await (const group of results ?? []) {
      groups.push({ section, ...group });
      print(formatGroup(group));
    }
  }
  const figures = groups.flatMap((group) => group.figures);
  const met = figures.filter((figure) => figure.met === true).length;
  const missed = figures.filter((figure) => figure.met === false).length;
  const seconds = Math.round(process.uptime());
  print(
    `${met} targets met and ${missed} missed, in ${seconds} s. Skipped for want of data: ${skipped.join(', ') || 'none'}.`,
  );
  if (values.json)
    console.log(JSON.stringify({ machine, seconds, met, missed, skipped, groups }, undefined, 2));
}

runCommand(main);
