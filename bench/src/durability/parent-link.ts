import { writeSync } from 'node:fs';

/** Not standard output, where Node may queue what is written, and a kill would lose it. */
export const REPORTS = 3;

/** Once this returns, the parent will get the report whatever happens next. */
export function sendReport(report: object): void {
  writeSync(REPORTS, `${JSON.stringify(report)}\n`);
}

export const givenPlan = <Plan>(): Plan => JSON.parse(process.argv[2] ?? '');
