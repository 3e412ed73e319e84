import type { ReactElement } from 'react';
import { useConnection } from '../hooks/session-hooks.ts';
import { Button } from './parts/button.tsx';
import { Live } from './parts/states.tsx';
import { classes, type Styled } from './parts/styled.ts';

export type ConnectionNoticeProps = Styled;

const TITLES = {
  lost: 'Connection lost.',
  failed: 'Could not open this session.',
  deleted: 'This session has been deleted.',
} as const;

/** Shows a lost or refused connection, or a deleted session. Otherwise it shows nothing. */
export function ConnectionNotice({ className }: ConnectionNoticeProps): ReactElement {
  const { state, error, reconnect } = useConnection();
  return (
    <Live>
      {state !== 'live' && state !== 'connecting' && (
        <div
          className={classes('tl-connection tl-notice', className)}
          data-state={state}
          data-tone={state === 'lost' ? 'yellow' : 'red'}
        >
          <span>
            <strong>{TITLES[state]}</strong> {state === 'lost' && 'Reconnecting…'}
            {state === 'failed' && error?.message}
          </span>{' '}
          {state !== 'deleted' && <Button onClick={reconnect}>Try now</Button>}
        </div>
      )}
    </Live>
  );
}
