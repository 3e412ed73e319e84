// Usage: node scripts/ci-summary.js VITEST_JSON_REPORT [FAILED_STEP...]
import { readFileSync } from 'node:fs';

/** @typedef {{ status: string, assertionResults: { status: string, fullName: string }[] }} TestFile */

/**
 * @param {string} path
 * @returns {TestFile[]} None if the run ended before it wrote a whole report.
 */
function readTestFiles(path) {
  try {
    return JSON.parse(readFileSync(path, 'utf8')).testResults;
  } catch {
    return [];
  }
}

const [reportPath = '', ...failedSteps] = process.argv.slice(2);
let passed = 0;
let failed = 0;
for (const { status, assertionResults } of readTestFiles(reportPath)) {
  passed += assertionResults.filter((test) => test.status === 'passed').length;
  for (const test of assertionResults) {
    if (test.status !== 'passed' && test.status !== 'failed') console.log(`Skipped: ${test.fullName}`);
  }
  const failures = assertionResults.filter((test) => test.status === 'failed').length;
  // A file can fail with no failed test: on loading, or in a hook.
  failed += Math.max(failures, status === 'failed' ? 1 : 0);
}
// A failed build, a dead worker or an unhandled rejection shows only in the exit status.
if (failed === 0 && (passed === 0 || failedSteps.includes('test'))) failed = 1;
failed += failedSteps.filter((step) => step !== 'test').length;

if (failedSteps.length > 0) console.log(`Failed steps: ${failedSteps.join(', ')}`);
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
