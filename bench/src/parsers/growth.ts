import { GCProfiler, getHeapStatistics } from 'node:v8';
import type { Parser } from '../../../tests/fuzz/parser.ts';
import { median } from '../scale/timing.ts';
import type { Shape } from './shapes.ts';

export const USUAL_CHARS = 20_000;
export const FACTOR = 10;
/** Linear work gives 10, and quadratic work 100. Caches and the collector add to the first. */
export const MOST_GROWTH = 25;
/** Less than this is noise, and counts as this much. */
const LEAST = { ms: 1, bytes: 100_000 };
const ATTEMPTS = 5;

interface Cost {
  readonly ms: number;
  readonly bytes: number;
}

export interface Growth {
  readonly shape: string;
  readonly time: number;
  readonly memory: number;
  /** At the larger size. */
  readonly ms: number;
  readonly isRefused: boolean;
}

const heapBytes = (): number => getHeapStatistics().used_heap_size;

/** CPU time, and all that was allocated on the heap, which no peak can exceed. */
async function costOf(parser: Parser, input: unknown): Promise<Cost & { readonly isRefused: boolean }> {
  const trial = await parser.start();
  const collections = new GCProfiler();
  collections.start();
  const [before, began] = [heapBytes(), process.cpuUsage()];
  let isRefused = false;
  try {
    await trial.read(input);
  } catch (error) {
    if (!parser.refusals.includes(Object(error).code)) throw error;
    isRefused = true;
  }
  if (!isRefused) await trial.use?.();
  const [{ user, system }, after] = [process.cpuUsage(began), heapBytes()];
  const freed = collections
    .stop()
    .statistics.reduce(
      (sum, { beforeGC, afterGC }) =>
        sum + beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
      0,
    );
  await trial.end?.();
  return { ms: (user + system) / 1000, bytes: after - before + freed, isRefused };
}

const medianOf = (costs: readonly Cost[], measure: keyof Cost): number =>
  median(costs.map((cost) => cost[measure]));

/** A shape that seems worse than linear is measured again, and its medians count. */
export async function growthOf(parser: Parser, shape: Shape): Promise<Growth> {
  const usual: Cost[] = [];
  const large: Cost[] = [];
  const growthIn = (measure: keyof Cost): number =>
    medianOf(large, measure) / Math.max(medianOf(usual, measure), LEAST[measure]);
  for (let attempt = 1; ; attempt++) {
    // Each attempt has a size of its own, so that no cache knows its text.
    const chars = USUAL_CHARS + attempt * 20;
    usual.push(await costOf(parser, shape.make(chars)));
    const { isRefused, ...cost } = await costOf(parser, shape.make(chars * FACTOR));
    large.push(cost);
    const [time, memory] = [growthIn('ms'), growthIn('bytes')];
    const isClear = attempt === 1 && Math.max(time, memory) <= FACTOR * 1.5;
    if (isClear || attempt === ATTEMPTS)
      return { shape: shape.name, time, memory, ms: medianOf(large, 'ms'), isRefused };
  }
}

export async function warmUp(parser: Parser): Promise<void> {
  for (const sample of await parser.samples()) await costOf(parser, sample);
}
