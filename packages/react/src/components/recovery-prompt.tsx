import type { InFlight } from '@tierline/core';
import type { ReactElement } from 'react';
import { useRecovery } from '../hooks/chat-hooks.ts';
import type { RecoveryState } from '../hooks/hook-types.ts';
import { titleOf } from './checkpoint-browser.tsx';
import { Button } from './parts/button.tsx';
import { Failure, Live } from './parts/states.tsx';
import { classes, type Styled } from './parts/styled.ts';
import { TextBlock } from './parts/text-block.tsx';
import { Time } from './parts/time.tsx';
import { useAction } from './parts/use-action.ts';

export type RecoveryPromptProps = Styled;

function describe(work: InFlight): string {
  switch (work.kind) {
    case 'tool-call':
      return `A call to ${work.call.name} has no result. It may or may not have run.`;
    case 'reply':
      return work.text ? 'A reply was cut off.' : 'A request had no reply yet.';
    case 'compaction':
      return 'A compaction was under way. It changed nothing.';
    case 'erasure':
      return 'An erased item had not been wiped from the files yet.';
  }
}

/** Offers to resume or go back after a crash. Otherwise it shows nothing. */
export function RecoveryPrompt({ className }: RecoveryPromptProps): ReactElement {
  const state = useRecovery();
  return <Live>{state.isInterrupted && <Offer state={state} className={className} />}</Live>;
}

function Offer({ state, className }: Styled & { readonly state: RecoveryState }): ReactElement {
  const { inFlight = [], checkpoint } = state.recovery ?? {};
  const partial = inFlight.flatMap((work) => (work.kind === 'reply' && work.text ? work.text : [])).at(-1);
  const { pending, error, run } = useAction();
  const disabled = pending !== undefined;
  return (
    <section className={classes('tl-recovery tl-card', className)} aria-label="Recovery" data-tone="yellow">
      <strong>This session was interrupted</strong>
      <p>{['Everything that was stored is safe.', ...new Set(inFlight.map(describe))].join(' ')}</p>
      {partial && (
        <TextBlock label="The partial reply" kind="prose">
          {partial}
        </TextBlock>
      )}
      {checkpoint && (
        <p className="tl-note">
          Last checkpoint: {titleOf(checkpoint)}, <Time at={checkpoint.createdAt} />
        </p>
      )}
      <div className="tl-actions">
        <Button variant="primary" disabled={disabled} onClick={() => run('resume', () => state.resume())}>
          Resume
        </Button>
        {partial && (
          <Button
            disabled={disabled}
            onClick={() => run('discard', () => state.resume({ partial: 'discard' }))}
          >
            Discard the partial reply
          </Button>
        )}
        {checkpoint && (
          <Button disabled={disabled} onClick={() => run('restore', state.restore)}>
            Restore last checkpoint
          </Button>
        )}
      </div>
      <Failure error={error} />
    </section>
  );
}
