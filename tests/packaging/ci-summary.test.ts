import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratchFolder } from './scratch.ts';

const script = join(import.meta.dirname, '../../scripts/ci-summary.js');
const file = (status, ...tests) => ({
  status,
  assertionResults: tests.map((status) => ({ status, fullName: `a ${status} test` })),
});
const good = file('passed', 'passed', 'passed', 'skipped');

it.each([
  ['a clean run', [good], [], '2 passed, 0 failed', 0],
  ['failed tests', [good, file('failed', 'passed', 'failed', 'failed')], ['test'], '3 passed, 2 failed', 1],
  ['files that do not load', [good, file('failed'), file('failed')], ['test'], '2 passed, 2 failed', 1],
  ['a dead worker', [good], ['test'], '2 passed, 1 failed', 1],
  ['lint and type errors', [good], ['lint', 'typecheck'], '2 passed, 2 failed', 1],
  ['a failed build', undefined, ['test'], '0 passed, 1 failed', 1],
  ['a run of no tests', [], [], '0 passed, 1 failed', 1],
])('counts %s', (_, testResults, failedSteps, lastLine, exitStatus) => {
  const report = join(scratchFolder(), 'report.json');
  if (testResults) writeFileSync(report, JSON.stringify({ testResults }));
  const { stdout, status } = spawnSync(process.execPath, [script, report, ...failedSteps], {
    encoding: 'utf8',
  });
  expect([stdout.trimEnd().split('\n').at(-1), status]).toEqual([lastLine, exitStatus]);
  expect(stdout.match(/^Skipped: .*/gm) ?? []).toEqual(
    testResults?.length ? ['Skipped: a skipped test'] : [],
  );
});
