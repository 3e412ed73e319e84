import { useMutation } from '@tanstack/react-query';
import type { CompactResult, FlashSave } from '@tierline/core';
import { CheckpointBrowser, CompactionDivider, useCompaction } from '@tierline/react';
import { FoldVertical, Zap } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../ui/button.tsx';
import { formatCount } from '../ui/format.ts';
import { Scroller } from '../ui/page.tsx';
import { Section } from '../ui/section.tsx';
import { ErrorState, InlineError, LoadingState } from '../ui/states.tsx';
import { useShown } from '../ui/use-shown.tsx';
import './checkpoints.css';

const fromTo = ({ tokensBefore, tokensAfter }: Pick<FlashSave, 'tokensBefore' | 'tokensAfter'>): string =>
  `from ${formatCount(tokensBefore)} to ${formatCount(tokensAfter)} tokens`;

function describeCompaction(result: CompactResult): string {
  switch (result.outcome) {
    case 'compacted':
      return `Compacted ${fromTo(result.compaction)}.`;
    case 'cooldown':
      return `The summarizer has just been called. Try again in ${Math.ceil(result.retryAfterMs / 1000)} s.`;
    case 'queued':
      return 'The compaction waits for a worker.';
    case 'unchanged':
      return 'Compacting would not make the prompt smaller.';
  }
}

function describeSave(save: FlashSave): string {
  return `Saved a checkpoint. The prompt ${save.compaction ? `went ${fromTo(save)}` : 'could not be made smaller'}.`;
}

function Compactions(): ReactElement {
  const { compactions, isLoading, error, reload, compact, flashSave } = useCompaction();
  const [shown, more] = useShown(compactions.toReversed(), 30);
  const action = useMutation({
    mutationFn: async (kind: 'compact' | 'save') =>
      kind === 'save' ? describeSave(await flashSave()) : describeCompaction(await compact()),
  });
  const running = action.isPending ? action.variables : undefined;
  return (
    <Section
      title="Compactions"
      note="Each condenses earlier messages and deletes none. A flash save makes a checkpoint, then keeps only the summary and the hot items."
    >
      <div className="row">
        <Button
          icon={FoldVertical}
          isBusy={running === 'compact'}
          onClick={() => running ?? action.mutate('compact')}
        >
          Compact now
        </Button>
        <Button icon={Zap} isBusy={running === 'save'} onClick={() => running ?? action.mutate('save')}>
          Flash save
        </Button>
      </div>
      <div role="status">{action.data && <p className="notice">{action.data}</p>}</div>
      {action.error && <InlineError error={action.error} />}
      <CompactionDivider />
      {isLoading && <LoadingState />}
      {error && <ErrorState error={error} onRetry={reload} />}
      {!isLoading && !error && shown.length === 0 && <p className="tl-empty">No compactions yet.</p>}
      {shown.map((compaction) => (
        <CompactionDivider key={compaction.id} compaction={compaction} />
      ))}
      {more}
    </Section>
  );
}

export function CheckpointsScreen(): ReactElement {
  return (
    <Scroller label="Checkpoints and compactions">
      <div className="checkpoints">
        <Section
          title="Checkpoints"
          note="Each is a point to go back to. A restore keeps the later messages on their own branch, and can be undone."
        >
          <CheckpointBrowser />
        </Section>
        <Compactions />
      </div>
    </Scroller>
  );
}
