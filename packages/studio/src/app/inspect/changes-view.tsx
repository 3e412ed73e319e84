import type { PrefixBreak } from '@tierline/core';
import { CompactionDivider, PackDiff, useCompaction } from '@tierline/react';
import { GitCompareArrows } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Turn } from '../../wire.ts';
import { EmptyState } from '../ui/states.tsx';

const CAUSES: Readonly<Record<PrefixBreak, string>> = {
  compaction: 'A compaction put a summary in the place of earlier messages.',
  instructions:
    'The system prompt or the tools changed. Pass what changes often as the state option instead.',
  model: 'The model changed, and each model has its own cache.',
  history: 'An earlier message was edited, removed or regenerated, or a checkpoint was restored.',
  state: 'The passing state of an earlier turn was changed or dropped.',
  recall: 'What had been recalled for an earlier turn was changed or dropped.',
  files: 'A pinned file was changed, added or removed.',
  view: 'An earlier item is shown in another form or place, as after a pin, a repair or an erasure.',
};

function CacheVerdict({
  turn: { prefixBreak, cachedShare, simulated },
}: {
  readonly turn: Turn;
}): ReactElement {
  if (prefixBreak) {
    return (
      <p className="notice" data-tone="yellow">
        <strong>The cached prefix broke.</strong> {CAUSES[prefixBreak]} What follows the change is read anew.
      </p>
    );
  }
  return (
    <p className="notice" data-tone="green">
      <strong>The prefix held.</strong> This request is the one before with more at its end.
      {cachedShare === 0 &&
        (simulated
          ? ' None of it counts as cached: the simulation found no prefix that the provider would have kept.'
          : ' The provider still read none of it from its cache, as when a prefix is too short or has expired.')}
    </p>
  );
}

interface ChangesViewProps {
  readonly turn: Turn;
  readonly previous: Turn | undefined;
}

export function ChangesView({ turn, previous }: ChangesViewProps): ReactElement {
  const compaction = useCompaction().compactions.find(({ id }) => id === turn.compaction?.id);
  if (!previous) {
    return (
      <EmptyState icon={GitCompareArrows} title="This is the first turn">
        There is no earlier request to compare it with.
      </EmptyState>
    );
  }
  return (
    <>
      <CacheVerdict turn={turn} />
      {compaction && <CompactionDivider compaction={compaction} />}
      <PackDiff before={previous.packId} after={turn.packId} />
    </>
  );
}
