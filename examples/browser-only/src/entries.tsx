import { CompactionDivider, useCompaction, useContextItems, useReply } from '@tierline/react';
import { Fragment, type ReactElement } from 'react';
import { addNotes } from './engine.ts';
import { SAMPLE_NOTES } from './sample.ts';
import { useAttempt } from './use-attempt.ts';

export function Entries(): ReactElement {
  const { items, isLoading, error, hasOlder, loadOlder, pin, unpin } = useContextItems();
  const { current } = useCompaction();
  const { isBusy, message, attempt } = useAttempt();
  return (
    <>
      <div className="entries">
        <div>
          {isLoading && <p>Opening the notebook…</p>}
          {!isLoading && !error && items.length === 0 && (
            <p>
              Nothing here yet. Write a note, or{' '}
              <button type="button" disabled={isBusy} onClick={() => attempt(() => addNotes(SAMPLE_NOTES))}>
                Load the sample
              </button>
            </p>
          )}
          {hasOlder && (
            <button type="button" onClick={() => attempt(loadOlder)}>
              Show older
            </button>
          )}
          {items.map(({ id, seq, role, text, pinned }) => (
            <Fragment key={id}>
              <article data-role={role}>
                <p>
                  {role === 'assistant' && <b>Model: </b>}
                  {text}
                </p>
                <button
                  type="button"
                  aria-label={`${pinned ? 'Pinned' : 'Pin'} #${seq}`}
                  aria-pressed={pinned}
                  onClick={() => attempt(() => (pinned ? unpin(id) : pin(id)))}
                >
                  {pinned ? 'Pinned' : 'Pin'}
                </button>
              </article>
              {current?.throughSeq === seq && <CompactionDivider compaction={current} />}
            </Fragment>
          ))}
          <CompactionDivider />
          <Reply />
        </div>
      </div>
      <p role="status">{error?.message ?? message}</p>
    </>
  );
}

/** A component of its own, so that a token renders nothing else. */
function Reply(): ReactElement | null {
  const { text } = useReply();
  if (!text) return null;
  return (
    <article data-role="assistant" aria-busy="true">
      <p>
        <b>Model: </b>
        {text}
      </p>
    </article>
  );
}
