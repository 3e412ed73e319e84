import { atMost, type FigureGroup, figure } from '../figures.ts';
import { FACTOR, type Growth, growthOf, MOST_GROWTH, USUAL_CHARS, warmUp } from './growth.ts';
import { shapesOf } from './shapes.ts';

const worst = (all: readonly Growth[], measure: 'time' | 'memory' | 'ms'): Growth =>
  all.reduce((most, each) => (each[measure] > most[measure] ? each : most));

/** How the cost of each of the fuzz tests' parsers grows with its input. */
export async function* parserFigures(): AsyncGenerator<FigureGroup> {
  // They load every package, which the other sections do not need.
  const { parsers } = await import('../../../tests/fuzz/parsers/index.ts');
  const [usual, large] = [USUAL_CHARS, USUAL_CHARS * FACTOR].map((chars) => chars.toLocaleString('en-US'));
  for (const parser of parsers) {
    await warmUp(parser);
    const all: Growth[] = [];
    for (const shape of shapesOf(await parser.samples())) all.push(await growthOf(parser, shape));
    const [time, memory, slowest] = [worst(all, 'time'), worst(all, 'memory'), worst(all, 'ms')];
    yield {
      title: `Parsing ${parser.name}, from ${usual} to ${large} characters`,
      figures: [
        figure('Shapes', all.length, 'count'),
        figure('Of those, refused at the larger size', all.filter((each) => each.isRefused).length, 'count'),
        figure(`Worst growth in CPU time (${time.shape})`, time.time, 'ratio', atMost(MOST_GROWTH)),
        figure(`Worst growth in memory (${memory.shape})`, memory.memory, 'ratio', atMost(MOST_GROWTH)),
        figure(`Slowest at the larger size (${slowest.shape})`, slowest.ms, 'ms'),
      ],
    };
  }
}
