export async function timed<Result>(
  work: () => Promise<Result> | Result,
): Promise<[ms: number, result: Result]> {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const mean = (values: readonly number[]): number => sum(values) / values.length;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** Takes `count` samples one after another, and gives the median of each field. */
export async function medians<Field extends string>(
  count: number,
  sample: () => Promise<Record<Field, number>>,
): Promise<Record<Field, number>> {
  const first = await sample();
  const samples = [first];
  while (samples.length < count) samples.push(await sample());
  const result = { ...first };
  for (const field of Object.keys(first) as Field[])
    result[field] = median(samples.map((each) => each[field]));
  return result;
}
