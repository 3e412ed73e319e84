import type { Metrics } from '@tierline/metrics';

export interface Sample {
  name: string;
  labels: Record<string, string>;
  value: number;
}

export function labelsIn(text = ''): Record<string, string> {
  return Object.fromEntries([...text.matchAll(/(\w+)="([^"]*)"/g)].map(([, name, value]) => [name, value]));
}

export async function scrape(metrics: Pick<Metrics, 'text'>) {
  const text = await metrics.text();
  const samples: Sample[] = [...text.matchAll(/^(\w+)(?:\{(.*)\})? (\S+)$/gm)].map(
    ([, name = '', labels, value]) => ({
      name,
      labels: labelsIn(labels),
      value: Number(value),
    }),
  );
  const matching = (name: string, labels = {}) =>
    samples.filter(
      (sample) =>
        sample.name === name && Object.entries(labels).every(([key, value]) => sample.labels[key] === value),
    );
  return {
    text,
    samples,
    names: [...text.matchAll(/^# TYPE (\w+)/gm)].map(([, name = '']) => name),
    matching,
    sum: (name: string, labels = {}) => matching(name, labels).reduce((sum, { value }) => sum + value, 0),
  };
}
