import type { Pack, PrefixBreak } from '@tierline/core';
import type { ReactElement } from 'react';
import { useContextPack } from '../hooks/pack-hooks.ts';
import type { ContextItemListProps } from './context-item-list.tsx';
import { PackItems } from './pack/pack-items.tsx';
import { Buckets } from './parts/buckets.tsx';
import { Facts } from './parts/facts.tsx';
import { figure } from './parts/format.ts';
import { classes } from './parts/styled.ts';
import { type TierSizes, TierTable } from './parts/tier-table.tsx';
import { Time } from './parts/time.tsx';

export type ContextPanelProps = ContextItemListProps;

const BREAKS: Readonly<Record<PrefixBreak, string>> = {
  compaction: 'a compaction',
  instructions: 'a change to the system prompt or the tools',
  model: 'a change of model',
  history: 'a change to the history',
  state: 'a change to the passing state',
  recall: 'a change to what is recalled',
  files: 'a change to the pinned files',
  view: 'a change to how an item is shown',
};

/** The tokens are those in the request, so for `cold` only what is recalled. */
function tiersOf({ items, coldItems }: Pack): TierSizes {
  const tiers = {
    hot: { items: 0, tokens: 0 },
    warm: { items: 0, tokens: 0 },
    cold: { items: coldItems, tokens: 0 },
  };
  for (const { tier, tokens, seq } of items) {
    tiers[tier].tokens += tokens;
    if (tier !== 'cold' || seq === undefined) tiers[tier].items += 1;
  }
  return tiers;
}

/** One request as the model sees it: its size, buckets, tiers and items. */
export function ContextPanel({ packId, draft, className }: ContextPanelProps): ReactElement {
  const state = useContextPack({ packId, draft });
  const { pack } = state;
  const title = packId ? 'Request as sent' : 'Next request';
  return (
    <section className={classes('tl-panel', className)} aria-label={title}>
      <div className="tl-heading">
        <strong>{title}</strong>{' '}
        {pack && (
          <Facts>
            {pack.model}
            {packId && <Time at={pack.createdAt} />}
            {`${figure(pack.tokens)} / ${figure(pack.budget)} tokens`}
          </Facts>
        )}
      </div>
      {pack && (
        <div className="tl-charts">
          <Buckets of={pack} />
          <div className="tl-tiers">
            <TierTable tiers={tiersOf(pack)} tokensLabel="Tokens sent" />
          </div>
        </div>
      )}
      {pack?.prefixBreak && (
        <p className="tl-note">
          It does not simply extend the request before, because of {BREAKS[pack.prefixBreak]}.
        </p>
      )}
      <PackItems state={state} packId={packId} draft={draft} />
    </section>
  );
}
