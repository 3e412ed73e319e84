import type { PackDiff as Difference, PackItem } from '@tierline/core';
import type { ReactElement } from 'react';
import { usePackDiff } from '../hooks/pack-hooks.ts';
import { ItemLine } from './pack/item-line.tsx';
import { Terms } from './parts/facts.tsx';
import { counted, FORM_NAMES, figure } from './parts/format.ts';
import { Paged } from './parts/paged.tsx';
import { ReadState } from './parts/states.tsx';
import { classes, type Styled } from './parts/styled.ts';

export interface PackDiffProps extends Styled {
  /** The ids of two stored packs. */
  readonly before: string;
  readonly after: string;
}

/** What entered, left and changed form between two requests. */
export function PackDiff({ before, after, className }: PackDiffProps): ReactElement {
  const state = usePackDiff(before, after);
  return (
    <div className={classes('tl-pack-diff', className)}>
      <ReadState of={state} what="the difference" empty={!state.diff && 'Nothing to compare.'} />
      {state.diff && <Changes key={`${before} ${after}`} diff={state.diff} />}
    </div>
  );
}

function Changes({ diff }: { readonly diff: Difference }): ReactElement {
  const { added, removed, changed, tokensBefore, tokensAfter } = diff;
  const growth = `${tokensAfter < tokensBefore ? '−' : '+'}${figure(Math.abs(tokensAfter - tokensBefore))}`;
  return (
    <>
      <Terms
        terms={{
          Tokens: `${figure(tokensBefore)} → ${figure(tokensAfter)} (${growth})`,
          'Same at the start': counted(diff.sharedMessages, 'message'),
          'System prompt and tools': diff.instructionsChanged ? 'Changed' : 'Unchanged',
        }}
      />
      {added.length + removed.length + changed.length === 0 && (
        <p className="tl-empty">Both requests hold the same items.</p>
      )}
      <Group name="Added" entries={added.map((after) => ({ after }))} />
      <Group name="Changed" entries={changed} />
      <Group name="Removed" entries={removed.map((after) => ({ after }))} />
    </>
  );
}

interface GroupProps {
  readonly name: string;
  readonly entries: readonly { readonly before?: PackItem; readonly after: PackItem }[];
}

function Group({ name, entries }: GroupProps): ReactElement | null {
  if (entries.length === 0) return null;
  return (
    <details className="tl-change" data-change={name.toLowerCase()} open>
      <summary>
        {name} <span className="tl-count">{figure(entries.length)}</span>
      </summary>
      <Paged label={name} items={entries}>
        {({ before, after }) => (
          <li key={after.id} className="tl-item" data-item-id={after.id}>
            <ItemLine item={after}>
              {before && (
                <span className="tl-badge">
                  was {FORM_NAMES[before.form]}, {counted(before.tokens, 'token')}
                </span>
              )}
            </ItemLine>
          </li>
        )}
      </Paged>
    </details>
  );
}
