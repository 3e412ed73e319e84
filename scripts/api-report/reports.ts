import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createMetrics } from '../../packages/metrics/src/index.ts';
import { root } from '../process.js';
import { commandReport } from './command.ts';
import { httpReport } from './http.ts';
import { typeReports } from './types.ts';

/** By file name. */
export type Reports = Readonly<Record<string, string>>;

export const reportFolder: string = join(root, 'api');

async function metricsReport(): Promise<string> {
  const types = (await createMetrics().text()).matchAll(/^# TYPE (\w+) (\w+)$/gm);
  return `# Metric names\n\n${Array.from(types, ([, name, type]) => `- \`${name}\`: ${type}\n`).join('')}`;
}

/** What the sources promise now. */
export async function currentReports(): Promise<Reports> {
  return {
    ...Object.fromEntries(typeReports()),
    'command.md': commandReport(),
    'http.md': httpReport(),
    'metric-names.md': await metricsReport(),
  };
}

export function committedReports(): Reports {
  return Object.fromEntries(
    readdirSync(reportFolder).map((name) => [name, readFileSync(join(reportFolder, name), 'utf8')]),
  );
}
