import type { Prices } from '../ports/catalog.ts';
import type { Usage } from '../ports/format.ts';

/** In US dollars. Undefined without prices, or with one missing: NaN would spoil the totals for good. */
export function costOf(usage: Usage, prices: Prices | undefined): number | undefined {
  if (!prices) return undefined;
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, longCacheWriteTokens = 0 } = usage;
  const tier = prices.tiers?.findLast(({ above }) => inputTokens > above) ?? prices;
  const { input, output, cacheRead = input, cacheWrite = input, longCacheWrite = cacheWrite } = tier;
  const plainTokens = Math.max(0, inputTokens - cacheReadTokens - cacheWriteTokens);
  const millionths =
    plainTokens * input +
    outputTokens * output +
    cacheReadTokens * cacheRead +
    Math.max(0, cacheWriteTokens - longCacheWriteTokens) * cacheWrite +
    longCacheWriteTokens * longCacheWrite;
  const cost = toNanodollar(millionths / 1e6);
  return Number.isFinite(cost) ? cost : undefined;
}

/** Keeps the noise of binary fractions out of sums and records. */
export function toNanodollar(dollars: number): number {
  return Math.round(dollars * 1e9) / 1e9;
}

export function uncached(inputTokens: number, outputTokens: number): Usage {
  return { inputTokens, outputTokens, cacheReadTokens: 0, cacheWriteTokens: 0 };
}
