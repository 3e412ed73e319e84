import type { Checkpoint, CheckpointReason } from '@tierline/core';
import { type ReactElement, useId, useRef, useState } from 'react';
import { useCheckpoints } from '../hooks/context-hooks.ts';
import type { CheckpointsState } from '../hooks/hook-types.ts';
import { Button, ConfirmButton } from './parts/button.tsx';
import { Facts } from './parts/facts.tsx';
import { counted } from './parts/format.ts';
import { Paged } from './parts/paged.tsx';
import { Failure, ReadState } from './parts/states.tsx';
import { classes, flag, type Styled } from './parts/styled.ts';
import { Time } from './parts/time.tsx';
import { useAction } from './parts/use-action.ts';
import { useSessionKey } from './parts/use-session-key.ts';

export type CheckpointBrowserProps = Styled;

const REASONS: Readonly<Record<CheckpointReason, string>> = {
  manual: 'Checkpoint',
  'flash-save': 'Saved progress',
  code: 'After a reply with code',
  compaction: 'Before a compaction',
  restore: 'Before a restore',
};

export const titleOf = ({ label, reason }: Checkpoint): string => label || REASONS[reason];

interface Outcome {
  readonly text: string;
  readonly undoId?: string;
}

/** The session's checkpoints as a timeline, the newest first. */
export function CheckpointBrowser({ className }: CheckpointBrowserProps): ReactElement {
  const session = useSessionKey();
  return (
    <div className={classes('tl-checkpoints', className)}>
      {session ? <Timeline key={session} /> : <p className="tl-empty">No session is open.</p>}
    </div>
  );
}

function Timeline(): ReactElement {
  const state = useCheckpoints();
  const { checkpoints } = state;
  const [label, setLabel] = useState('');
  const [outcome, setOutcome] = useState<Outcome>();
  const outcomeBox = useRef<HTMLDivElement>(null);
  const { pending, error, run } = useAction();

  /** It takes the focus, since the button that was pressed may be gone, and Undo is then one Tab away. */
  function report(next: Outcome): void {
    setOutcome(next);
    outcomeBox.current?.focus();
  }
  async function create(): Promise<void> {
    const made = await state.create(label.trim() || undefined);
    setLabel((typed) => (typed === label ? '' : typed));
    setOutcome({ text: `Saved “${titleOf(made)}”.` });
  }
  async function undo(id: string): Promise<void> {
    await state.restore(id);
    report({ text: 'The restore is undone.' });
  }
  const undoId = outcome?.undoId;

  return (
    <>
      <form
        className="tl-actions"
        onSubmit={(event) => {
          event.preventDefault();
          run('create', create);
        }}
      >
        <input
          className="tl-field"
          aria-label="Checkpoint label"
          placeholder="Label (optional)"
          value={label}
          onChange={({ target }) => setLabel(target.value)}
        />
        <Button type="submit" disabled={pending !== undefined}>
          Create checkpoint
        </Button>
      </form>
      <div ref={outcomeBox} className="tl-outcome" role="status" tabIndex={-1}>
        {outcome && <span>{outcome.text} </span>}
        {undoId && (
          <Button disabled={pending !== undefined} onClick={() => run('undo', () => undo(undoId))}>
            Undo
          </Button>
        )}
      </div>
      <Failure error={error} />
      <ReadState of={state} what="checkpoints" empty={checkpoints.length === 0 && 'No checkpoints yet.'} />
      {checkpoints.length > 0 && (
        <Paged label="Checkpoints" items={[...checkpoints].reverse()}>
          {(checkpoint) => (
            <Entry key={checkpoint.id} checkpoint={checkpoint} state={state} report={report} />
          )}
        </Paged>
      )}
    </>
  );
}

interface EntryProps {
  readonly checkpoint: Checkpoint;
  readonly state: CheckpointsState;
  report(outcome: Outcome): void;
}

function Entry({ checkpoint, state, report }: EntryProps): ReactElement {
  const { id, keep, automatic, expiresAt, preview } = checkpoint;
  const title = titleOf(checkpoint);
  const titleId = useId();
  const { pending, error, run } = useAction();
  const common = { disabled: pending !== undefined, 'aria-describedby': titleId };
  async function restore(): Promise<void> {
    const { undo } = await state.restore(id);
    report({ text: `Restored “${title}”.`, undoId: undo.id });
  }
  async function remove(): Promise<void> {
    await state.remove(id);
    report({ text: `Deleted “${title}”.` });
  }
  return (
    <li
      className="tl-checkpoint"
      data-reason={checkpoint.reason}
      data-automatic={flag(automatic)}
      data-kept={flag(keep)}
    >
      <div className="tl-item-head">
        <strong id={titleId} dir="auto">
          {title}
        </strong>{' '}
        {automatic && <span className="tl-badge">Automatic</span>}{' '}
        {keep && <span className="tl-badge">Kept</span>}
      </div>
      {preview && (
        <p className="tl-item-text" dir="auto">
          {preview}
        </p>
      )}
      <Facts>
        <Time at={checkpoint.createdAt} />
        {counted(checkpoint.items, 'item')}
        {counted(checkpoint.tokens, 'token')}
        {expiresAt && (
          <span>
            expires <Time at={expiresAt} />
          </span>
        )}
      </Facts>
      <div className="tl-actions">
        <Button {...common} onClick={() => run('restore', restore)}>
          Restore
        </Button>
        <Button
          {...common}
          variant="quiet"
          aria-pressed={keep}
          title="A kept checkpoint neither expires nor makes room for newer ones"
          onClick={() => run('keep', () => state.keep(id, !keep))}
        >
          Keep
        </Button>
        <ConfirmButton
          {...common}
          variant="quiet"
          question="Delete for good?"
          onClick={() => run('delete', remove)}
        >
          Delete
        </ConfirmButton>
      </div>
      <Failure error={error} />
    </li>
  );
}
