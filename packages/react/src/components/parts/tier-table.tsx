import type { Tier } from '@tierline/core';
import type { ReactElement } from 'react';
import { figure, TIER_NAMES } from './format.ts';

export type TierSizes = Readonly<Record<Tier, { readonly items: number; readonly tokens: number }>>;

const MEANINGS: Readonly<Record<Tier, string>> = {
  hot: 'In the prompt',
  warm: 'A one-line stub that the model can expand',
  cold: 'Covered by the summary, and reachable by search',
};
const TIERS = Object.keys(MEANINGS) as Tier[];

interface TierTableProps {
  readonly tiers: TierSizes;
  readonly tokensLabel?: string;
}

export function TierTable({ tiers, tokensLabel = 'Tokens' }: TierTableProps): ReactElement {
  const total = TIERS.reduce((sum, tier) => sum + tiers[tier].items, 0);
  return (
    <table className="tl-table" aria-label="Items by tier">
      <thead>
        <tr>
          <th scope="col">Tier</th>
          <th scope="col">Items</th>
          <th scope="col">{tokensLabel}</th>
        </tr>
      </thead>
      <tbody>
        {TIERS.map((tier) => (
          <tr key={tier} data-tier={tier}>
            <th scope="row" title={MEANINGS[tier]}>
              {TIER_NAMES[tier]}
            </th>
            <td>
              <div className="tl-tier-bar">
                <meter aria-hidden="true" value={tiers[tier].items} max={total || 1} />{' '}
                <span>{figure(tiers[tier].items)}</span>
              </div>
            </td>
            <td>{figure(tiers[tier].tokens)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
