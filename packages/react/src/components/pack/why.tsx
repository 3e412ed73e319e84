import type { Explanation, Pack } from '@tierline/core';
import { type ReactElement, useCallback } from 'react';
import { Terms } from '../parts/facts.tsx';
import { counted } from '../parts/format.ts';
import { ReadState } from '../parts/states.tsx';
import { useFetched } from '../parts/use-fetched.ts';

interface WhyProps {
  readonly itemId: string;
  /** Each new preview is explained afresh. */
  readonly pack: Pack;
  /** Only a logged item has a score with factors. */
  readonly isScored: boolean;
  explain(itemId: string): Promise<Explanation>;
}

export function Why({ itemId, pack, isScored, explain }: WhyProps): ReactElement {
  const state = useFetched(
    useCallback(() => explain(itemId), [explain, itemId]),
    pack,
  );
  const { value } = state;
  return (
    <div className="tl-why">
      <ReadState of={state} what="the reasons" />
      <p aria-live="polite">{value?.sentence}</p>
      {value && isScored && <Factors of={value} />}
    </div>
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
