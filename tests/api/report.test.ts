import { expect, test } from 'vitest';
import { committedReports, currentReports } from '../../scripts/api-report/reports.ts';

const FIX = 'The public API has changed. If that is meant, run `npm run api` and commit the result';

test('the public API is the one that api/ reports', async () => {
  const [committed, current] = [committedReports(), await currentReports()];
  expect(Object.keys(current).sort(), FIX).toEqual(Object.keys(committed).sort());
  for (const name of Object.keys(committed)) {
    expect.soft(current[name], `${FIX}. api/${name}`).toBe(committed[name]);
  }
});
