import { afterAll, expect, test } from 'vitest';
import { Fuzzer } from './fuzzer.ts';
import { parsers } from './parsers/index.ts';

const seed = Number(process.env.TIERLINE_TEST_SEED ?? 1);
const scale = Number(process.env.TIERLINE_TEST_SCALE ?? 1);

const fuzzer = new Fuzzer(new URL('parsers/index.ts', import.meta.url), { heapMib: 512, silenceMs: 120_000 });
afterAll(() => fuzzer.stop());

// The fuzzer has its own guard against a hang, whatever the scale.
test.for(parsers.map(({ name }) => name))('%s: a result or a typed error', { timeout: 0 }, async (name) => {
  const { taken, refused, faults } = await fuzzer.run({ name, seed, scale });
  expect(faults.length, faults.slice(0, 3).join('\n\n')).toBe(0);
  expect(taken + refused).toBeGreaterThan(0);
});
