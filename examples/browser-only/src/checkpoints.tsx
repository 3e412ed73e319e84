import { useCheckpoints } from '@tierline/react';
import type { ReactElement } from 'react';
import { useAttempt } from './use-attempt.ts';

export function Checkpoints(): ReactElement {
  const { checkpoints, error, create, restore } = useCheckpoints();
  const { isBusy, message, attempt } = useAttempt();
  return (
    <section aria-label="Checkpoints">
      <h2>Checkpoints</h2>
      <button type="button" disabled={isBusy} onClick={() => attempt(() => create())}>
        Save a checkpoint
      </button>
      <p role="status">{error?.message ?? message}</p>
      <ul>
        {checkpoints.toReversed().map(({ id, createdAt, items, automatic, reason }) => (
          <li key={id} className="row">
            <span>
              {createdAt.toLocaleTimeString()}, at entry {items} {automatic && <small>({reason})</small>}
            </span>
            <button type="button" disabled={isBusy} onClick={() => attempt(() => restore(id))}>
              Restore
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
