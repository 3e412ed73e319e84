import type { Tier } from '@tierline/core';
import type { ReactElement } from 'react';
import { useContextWindow } from '../hooks/context-hooks.ts';
import { figure, TIER_NAMES } from './parts/format.ts';
import { ReadState } from './parts/states.tsx';
import { classes, type Styled } from './parts/styled.ts';

export type TierSizes = Readonly<Record<Tier, { readonly items: number; readonly tokens: number }>>;

export interface ContextTierChartProps extends Styled {
  /** Default: the provider's session's. */
  readonly tiers?: TierSizes | undefined;
}

const MEANINGS: Readonly<Record<Tier, string>> = {
  hot: 'In the prompt',
  warm: 'A one-line stub that the model can expand',
  cold: 'Covered by the summary, and reachable by search',
};
const TIERS = Object.keys(MEANINGS) as Tier[];

/** The items and tokens of each tier. */
export function ContextTierChart({ tiers, className }: ContextTierChartProps): ReactElement {
  return (
    <div className={classes('tl-tiers', className)}>{tiers ? <Chart tiers={tiers} /> : <SessionChart />}</div>
  );
}

function SessionChart(): ReactElement {
  const state = useContextWindow();
  if (state.status) return <Chart tiers={state.status.tiers} />;
  return <ReadState of={state} what="tiers" empty="No session" />;
}

function Chart({ tiers }: { readonly tiers: TierSizes }): ReactElement {
  const total = TIERS.reduce((sum, tier) => sum + tiers[tier].items, 0);
  return (
    <table className="tl-table" aria-label="Items by tier">
      <thead>
        <tr>
          <th scope="col">Tier</th>
          <th scope="col">Items</th>
          <th scope="col">Tokens</th>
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
