import type { ReactElement } from 'react';
import { useContextWindow } from '../hooks/context-hooks.ts';
import { ReadState } from './parts/states.tsx';
import { classes, type Styled } from './parts/styled.ts';
import { type TierSizes, TierTable } from './parts/tier-table.tsx';

export interface ContextTierChartProps extends Styled {
  /** Default: the provider's session's. */
  readonly tiers?: TierSizes | undefined;
}

/** The items and tokens of each tier. */
export function ContextTierChart({ tiers, className }: ContextTierChartProps): ReactElement {
  return (
    <div className={classes('tl-tiers', className)}>
      {tiers ? <TierTable tiers={tiers} /> : <SessionChart />}
    </div>
  );
}

function SessionChart(): ReactElement {
  const state = useContextWindow();
  if (state.status) return <TierTable tiers={state.status.tiers} />;
  return <ReadState of={state} what="tiers" empty="No session" />;
}
