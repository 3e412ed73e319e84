import { readFileSync } from 'node:fs';
import { createMetrics } from '@tierline/metrics';
import { expect, it } from 'vitest';
import { labelsIn, scrape } from './scrape.ts';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const targets = JSON.parse(read('packages/metrics/grafana/dashboard.json')).panels.flatMap(
  (panel) => panel.targets,
);
const { names, matching } = await scrape(createMetrics());

/** Whatever is not a function, a grouping or a range must be a selector. */
function selectorsOf(expr: string) {
  const bare = expr.replace(/ by \(.*?\)|\[.*?\]/g, '').replace(/\w+ ?\(/g, '(');
  return [...bare.matchAll(/([a-z_]\w*)(?:\{(.*?)\})?/g)].map(([, name = '', labels]) => ({
    name,
    labels: labelsIn(labels),
  }));
}

it.each<any>(targets)('$expr names real metrics and labels', ({ expr, legendFormat }) => {
  const grouped = /by \((.*?)\)/.exec(expr)?.[1]?.split(', ') ?? [];
  expect(selectorsOf(expr)).not.toEqual([]);
  for (const { name, labels } of selectorsOf(expr)) {
    const [sample] = matching(name, labels);
    expect(sample, name).toBeDefined();
    expect(Object.keys(sample?.labels ?? {})).toEqual(expect.arrayContaining(grouped));
  }
  for (const [, label] of legendFormat.matchAll(/\{\{(\w+)\}\}/g)) expect(grouped).toContain(label);
});

it('has a panel for every metric', () => {
  const shown = targets.flatMap(({ expr }) => selectorsOf(expr).map(({ name }) => name));
  expect(names.filter((name) => !shown.some((selector) => selector.startsWith(name)))).toEqual([]);
});

it('lists exactly these metrics in the docs', () => {
  const listed = [...read('docs/metrics.md').matchAll(/^\| `(\w+)`/gm)].map(([, name]) => name);
  expect(listed.sort()).toEqual([...names].sort());
});
