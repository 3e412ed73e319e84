import { Counter, Histogram, type Registry } from 'prom-client';

/** Each label with the values that it has from the start, so that `rate` sees the first event. */
type Labels<Name extends string> = Readonly<Record<Name, readonly string[]>>;

function combinations<Name extends string>(labels: Labels<Name>): Partial<Record<Name, string>>[] {
  let all: Partial<Record<Name, string>>[] = [{}];
  for (const name of Object.keys(labels) as Name[])
    all = all.flatMap((others) => labels[name].map((value) => ({ ...others, [name]: value })));
  return all;
}

/** Makes metrics that are all there, at zero, in the first scrape. */
export class Instruments {
  constructor(private readonly registry: Registry) {}

  counter<Name extends string = never>(name: string, help: string, labels?: Labels<Name>): Counter<Name> {
    const labelNames = Object.keys(labels ?? {}) as Name[];
    const counter = new Counter({ name, help, labelNames, registers: [this.registry] });
    for (const values of labels ? combinations(labels) : []) counter.inc(values, 0);
    return counter;
  }

  histogram<Name extends string = never>(
    name: string,
    help: string,
    buckets: readonly number[],
    labels?: Labels<Name>,
  ): Histogram<Name> {
    const labelNames = Object.keys(labels ?? {}) as Name[];
    const registers = [this.registry];
    const histogram = new Histogram({ name, help, labelNames, buckets: [...buckets], registers });
    for (const values of labels ? combinations(labels) : []) histogram.zero(values);
    return histogram;
  }
}

export const PERCENT_BUCKETS = [10, 20, 30, 40, 50, 60, 70, 80, 90, 100] as const;
/** From the rules' milliseconds to a model's minutes. */
export const WORK_SECONDS_BUCKETS = [0.005, 0.025, 0.1, 0.5, 1, 2.5, 5, 10, 30, 60, 120] as const;
