import { expect, test } from 'vitest';
import { measureGrowth } from '../../bench/src/durability/checkpoint-growth.ts';
import { FLASH_TARGET, measureFlashSave } from '../../bench/src/durability/flash-save.ts';
import { claude, gpt } from '../../bench/src/durability/vendors.ts';

test.each([
  ['limited', 50],
  ['kept', 400],
] as const)(
  'a checkpoint after each append grows the file linearly, when they are %s',
  async (policy, left) => {
    const { secondHalfRatio, checkpoints } = await measureGrowth(400, policy);
    expect(checkpoints).toBe(left);
    expect(secondHalfRatio).toBeLessThan(1.2);
  },
);

test.each([
  ['tool-heavy agent', gpt],
  ['prose chat', claude],
] as const)(
  'a flash save of a %s of 100,000 tokens keeps the last ten messages in 7,000',
  async (kind, vendor) => {
    const costs = await measureFlashSave(vendor, kind);
    expect(costs.tokensBefore).toBeGreaterThanOrEqual(100_000);
    expect(costs.lastTenTokens).toBeGreaterThanOrEqual(5000);
    expect(costs.problems).toEqual([]);
    for (const tokens of [costs.tokensAfter, costs.nextRequestTokens, costs.nextRequestReferenceTokens])
      expect(tokens).toBeLessThanOrEqual(FLASH_TARGET);
  },
);
