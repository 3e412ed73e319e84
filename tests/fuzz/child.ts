// Gives generated inputs to the parsers of the module named in its argument, for as long as its parent asks.

import { Dice } from './dice.ts';
import { judge, type Outcome } from './judge.ts';
import type { Parser } from './parser.ts';
import { placesIn, toJson } from './places.ts';
import { deepEverywhere, spoilJson } from './spoil-json.ts';
import { spoilText } from './spoil-text.ts';

export interface Order {
  readonly name: string;
  readonly seed: number;
  readonly scale: number;
}

export type Report = { readonly trying: string } | { readonly outcome: Outcome } | 'ready' | 'done';

const { parsers }: { parsers: readonly Parser[] } = await import(process.argv[2] as string);

const tell = (report: Report): Promise<unknown> => new Promise((sent) => process.send?.(report, sent));

/** Long runs are cut, so that what is wrong can be seen. */
const show = (input: unknown): string =>
  toJson(input)
    .replace(/(.{1,8}?)\1{20,}/g, '$1$1$1…')
    .slice(0, 4000);

async function run({ name, seed, scale }: Order): Promise<void> {
  const parser = parsers.find((each) => each.name === name) as Parser;
  const samples = await parser.samples();
  for (const sample of samples) {
    await tell({ trying: `the valid sample ${show(sample)}` });
    const outcome = await judge(parser, sample);
    if (outcome !== 'taken') await tell({ outcome: outcome === 'refused' ? { fault: 'Refused.' } : outcome });
  }
  const known = placesIn(samples);
  for (let index = 0; index < parser.cases * scale; index++) {
    const dice = new Dice(`${seed} ${name} ${index}`);
    const sample = dice.pick(samples);
    const input =
      typeof sample === 'string'
        ? spoilText(sample, samples as string[], dice)
        : spoilJson(sample, known, dice);
    await tell({ trying: `seed ${seed}, case ${index}: ${show(input)}` });
    await tell({ outcome: await judge(parser, input) });
  }
  for (const sample of scale > 1 ? samples : []) {
    for (const input of deepEverywhere(sample)) {
      await tell({ trying: `deep nesting: ${show(input)}` });
      await tell({ outcome: await judge(parser, input) });
    }
  }
  await tell('done');
}

process.on('message', run);
process.on('disconnect', () => process.exit());
await tell('ready');
