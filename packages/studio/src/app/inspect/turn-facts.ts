import type { Turn } from '../../wire.ts';
import { formatCount, formatDollars, formatPercent } from '../ui/format.ts';

/** A turn's size, cached share and cost, a phrase each. */
export function factsOf({ tokens, budget, cachedShare, cost, simulated }: Turn): string[] {
  const mark = simulated ? ' (simulated)' : '';
  return [
    `${formatCount(tokens)} of ${formatCount(budget)} tokens`,
    cachedShare !== undefined && `${formatPercent(cachedShare)} cached${mark}`,
    cost !== undefined && `${formatDollars(cost)}${mark}`,
  ].filter((fact) => fact !== false);
}
