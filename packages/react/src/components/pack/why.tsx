import type { Explanation, Pack } from '@tierline/core';
import { type ReactElement, useCallback, useState } from 'react';
import { useCurrentSession } from '../../hooks/session-hooks.ts';
import { Terms } from '../parts/facts.tsx';
import { counted } from '../parts/format.ts';
import { ReadState } from '../parts/states.tsx';
import { TextBlock } from '../parts/text-block.tsx';
import { useFetched } from '../parts/use-fetched.ts';
import type { ListedItem } from './item-line.tsx';

interface WhyProps {
  readonly item: ListedItem;
  /** Each new preview is explained afresh. */
  readonly pack: Pack;
  explain(itemId: string): Promise<Explanation>;
}

/** Laying out a message of many megabytes would stall the page. */
const MOST_CHARACTERS = 100_000;

export function Why({ item: { id, seq, form }, pack, explain }: WhyProps): ReactElement {
  const state = useFetched(
    useCallback(() => explain(id), [explain, id]),
    pack,
  );
  const [isTextOpen, setTextOpen] = useState(false);
  const { value } = state;
  const isLogged = seq !== undefined;
  return (
    <div className="tl-why">
      <ReadState of={state} what="the reasons" />
      <p aria-live="polite">{value?.sentence}</p>
      {value && isLogged && <Factors of={value} />}
      {isLogged && (
        <details onToggle={({ currentTarget }) => setTextOpen(currentTarget.open)}>
          <summary>The message as logged</summary>
          {isTextOpen && <LoggedText itemId={id} pack={pack} />}
        </details>
      )}
      {form === 'summary' && pack.compaction && (
        <TextBlock label="The whole summary" kind="prose">
          {[pack.compaction.summary, pack.compaction.ledger].filter(Boolean).join('\n\n')}
        </TextBlock>
      )}
    </div>
  );
}

function LoggedText({ itemId, pack }: { readonly itemId: string; readonly pack: Pack }): ReactElement {
  const { open } = useCurrentSession();
  // Read again with each new pack, since it may have been erased.
  const state = useFetched(
    useCallback(async () => (await (await open()).item(itemId)).text, [open, itemId]),
    pack,
  );
  const { value: text } = state;
  if (!text) return <ReadState of={state} what="the message" empty="It has no text." />;
  return (
    <TextBlock label="The message as logged" kind="prose">
      {text.slice(0, MOST_CHARACTERS)}
      {text.length > MOST_CHARACTERS && `… (${counted(text.length - MOST_CHARACTERS, 'more character')})`}
    </TextBlock>
  );
}

function Factors({ of: { factors, score } }: { readonly of: Explanation }): ReactElement {
  return (
    <Terms
      terms={{
        'Weight of its role': factors.weight.toFixed(2),
        [`Decay after ${counted(factors.ageTurns, 'turn')}`]: `× ${factors.decay.toFixed(2)}`,
        [`Boost from ${counted(factors.uses, 'use')}`]: `× ${factors.boost.toFixed(2)}`,
        'Relevance to the request': factors.relevance.toFixed(2),
        'Affinity to the goal': factors.affinity.toFixed(2),
        [factors.pinned ? 'Score, as it is protected' : 'Score']: score.toFixed(2),
      }}
    />
  );
}
