import type { Compaction } from '@tierline/core';
import type { ReactElement } from 'react';
import { useCompaction } from '../hooks/context-hooks.ts';
import { Facts } from './parts/facts.tsx';
import { duration, figure, percentOf } from './parts/format.ts';
import { Live } from './parts/states.tsx';
import { classes, type Styled } from './parts/styled.ts';
import { TextBlock } from './parts/text-block.tsx';
import { Time } from './parts/time.tsx';

export interface CompactionDividerProps extends Styled {
  /** Default: the progress of the running compaction, or nothing. */
  readonly compaction?: Compaction | undefined;
}

const TRIGGERS: Readonly<Record<Compaction['trigger'], string>> = {
  threshold: 'The context was filling up',
  budget: 'The request no longer fitted',
  manual: 'On request',
  task: 'Carried over from another session',
};

/** Marks where earlier messages were condensed. */
export function CompactionDivider({ compaction, className }: CompactionDividerProps): ReactElement {
  if (!compaction) return <Running className={className} />;
  const { tokensBefore, tokensAfter, summary, ledger, method, trigger } = compaction;
  return (
    <details className={classes('tl-compaction', className)} data-state="done">
      <summary>
        <span>
          <strong>{compaction.flash ? 'Progress saved' : 'Context condensed'}</strong>{' '}
          <Facts>
            {`${figure(tokensBefore)} → ${figure(tokensAfter)} tokens`}
            {tokensAfter < tokensBefore && `${percentOf(tokensBefore - tokensAfter, tokensBefore)} smaller`}
          </Facts>
        </span>
      </summary>
      <div className="tl-card">
        <Facts>
          {TRIGGERS[trigger]}
          {method === 'model' ? 'summarized by a model' : 'summarized by rules'}
          {`through #${compaction.throughSeq}`}
          {duration(compaction.durationMs)}
          <Time at={compaction.createdAt} />
        </Facts>
        {summary ? (
          <TextBlock label="Summary" kind="prose">
            {summary}
          </TextBlock>
        ) : (
          <p className="tl-note">No summary was written.</p>
        )}
        {ledger && (
          <TextBlock label="Paths, ids and names that left the prompt" kind="code">
            {ledger}
          </TextBlock>
        )}
      </div>
    </details>
  );
}

function Running({ className }: Styled): ReactElement {
  const { isCompacting, progress } = useCompaction();
  return (
    <Live>
      {isCompacting && (
        <div className={classes('tl-compaction', className)} data-state="running">
          <span>Condensing earlier messages…</span> <progress aria-label="Compaction" value={progress} />
        </div>
      )}
    </Live>
  );
}
