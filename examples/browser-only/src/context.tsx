import { useCompaction, useContextPack, useContextWindow } from '@tierline/react';
import type { ReactElement } from 'react';
import { useAttempt } from './use-attempt.ts';

const RECALLS_SHOWN = 5;

export function Context({ draft }: { readonly draft: string }): ReactElement {
  const { status, error } = useContextWindow();
  const { pack, recalledIds } = useContextPack({ draft });
  const { compact } = useCompaction();
  const { isBusy, message, attempt } = useAttempt();
  const recalled = pack?.items.filter(({ id }) => recalledIds.has(id)) ?? [];

  async function condense(): Promise<string> {
    const result = await compact();
    if (result.outcome !== 'compacted') return 'There is nothing to condense yet.';
    return `Condensed from ${result.compaction.tokensBefore} to ${result.compaction.tokensAfter} tokens.`;
  }

  return (
    <section aria-label="Context">
      <h2>What a model would see</h2>
      {status && (
        <>
          <meter aria-label="Context used" value={status.percent} max={100} low={60} high={80} optimum={0} />
          <p>
            {status.tokens} of {status.budget} tokens: {status.tiers.hot.items} entries in full,{' '}
            {status.tiers.warm.items} as stubs and {status.tiers.cold.items} in the summary.
          </p>
        </>
      )}
      <button type="button" disabled={isBusy} onClick={() => attempt(condense)}>
        Condense now
      </button>
      <p role="status">{error?.message ?? message}</p>
      {recalled.length > 0 && (
        <>
          <h3>Your draft would recall {recalled.length} of them</h3>
          <ul aria-label="Recalled">
            {recalled.slice(0, RECALLS_SHOWN).map(({ id, preview }) => (
              <li key={id}>
                <mark>{preview}</mark>
              </li>
            ))}
          </ul>
        </>
      )}
    </section>
  );
}
