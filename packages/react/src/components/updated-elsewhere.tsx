import type { ReactElement } from 'react';
import type { Change } from '../hooks/hook-types.ts';
import { useConnection } from '../hooks/session-hooks.ts';
import { Button } from './parts/button.tsx';
import { Live } from './parts/states.tsx';
import { classes, type Styled } from './parts/styled.ts';

export type UpdatedElsewhereProps = Styled;

const CHANGES: Readonly<Record<Change, string>> = {
  items: 'messages',
  messages: 'messages',
  branch: 'the current branch',
  settings: 'settings',
  pins: 'protected items',
  compaction: 'the summary',
  checkpoints: 'checkpoints',
  memories: 'memories',
  deleted: 'the session',
};

/** Says that another tab or program has changed the session, until it is dismissed. */
export function UpdatedElsewhere({ className }: UpdatedElsewhereProps): ReactElement {
  const { state, changedElsewhere, dismiss } = useConnection();
  const changes = [...new Set(changedElsewhere.map((change) => CHANGES[change]))];
  return (
    <Live>
      {changes.length > 0 && state !== 'deleted' && (
        <div className={classes('tl-elsewhere tl-notice', className)} data-tone="accent">
          <span>
            <strong>Updated elsewhere:</strong> {changes.join(', ')}. You are seeing the latest.
          </span>{' '}
          <Button onClick={dismiss}>Dismiss</Button>
        </div>
      )}
    </Live>
  );
}
