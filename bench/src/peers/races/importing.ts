import { atLeast, figure } from '../../figures.ts';
import { median } from '../../scale/timing.ts';
import { PEERS_FOLDER } from '../installed.ts';
import type { Result } from '../race.ts';
import { runNode } from '../run-job.ts';

const ROUNDS = 15;

/** The root is the built umbrella package, and so can import itself by name. */
const IMPORTS: Readonly<Record<string, readonly [folder: string, ...modules: string[]]>> = {
  Tierline: ['.', 'tierline', 'tierline/store-memory', 'tierline/providers/anthropic'],
  ai: [PEERS_FOLDER, 'ai'],
  langchain: [PEERS_FOLDER, 'langchain'],
  Mastra: [PEERS_FOLDER, '@mastra/core/processors', '@mastra/memory'],
};

const TIME_IMPORTS = `
  const start = performance.now();
  await Promise.all(process.argv.slice(1).map((name) => import(name)));
  console.log(performance.now() - start);`;

export async function* importRace(): AsyncGenerator<Result> {
  const times = new Map(Object.keys(IMPORTS).map((name) => [name, [] as number[]]));
  // In turns, so that all meet the same load.
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, [folder, ...modules]] of Object.entries(IMPORTS))
      times.get(name)?.push(await runNode(['--input-type=module', '-e', TIME_IMPORTS, ...modules], folder));
  }
  const ms = (name: string): number => median(times.get(name) ?? []);
  yield {
    title: 'Importing, in a new process',
    figures: [
      ...Object.keys(IMPORTS).map((name) => figure(name, ms(name), 'ms')),
      figure('Faster than ai', ms('ai') / ms('Tierline'), 'ratio', atLeast(1)),
    ],
  };
}
