import { expect, test } from 'vitest';
import { measureContention, WRITERS } from '../../bench/src/durability/writers.ts';

const APPENDS = 40;

test('8 processes append through the engine, to one session and to separate ones, and all is kept in order', async () => {
  const results = await measureContention(APPENDS);
  expect(results.map(({ sharing }) => sharing)).toEqual(['one session', 'separate sessions']);
  for (const { errors, discrepancies, appendMs } of results) {
    expect(errors).toEqual([]);
    expect(discrepancies).toEqual({ lost: 0, doubled: 0, unknown: 0, writersOutOfOrder: 0 });
    expect(appendMs).toHaveLength(WRITERS * APPENDS);
  }
});
