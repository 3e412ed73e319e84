import type { SessionInfo } from '@tierline/core';
import { type KeyboardEvent, type ReactElement, useEffect, useState } from 'react';
import { useCurrentSession, useSessions } from '../hooks/session-hooks.ts';
import { Button } from './parts/button.tsx';
import { Facts } from './parts/facts.tsx';
import { counted } from './parts/format.ts';
import { Failure, Live, ReadState } from './parts/states.tsx';
import { classes, type Styled } from './parts/styled.ts';
import { Time } from './parts/time.tsx';
import { useAction } from './parts/use-action.ts';

export interface SessionPickerProps extends Styled {
  onSelect(info: SessionInfo): void;
  /** Default: the sessions of all projects. */
  readonly project?: string | undefined;
  /** Lists the archived ones instead. */
  readonly archived?: boolean | undefined;
  /** Also reads the list this often, for sessions that other programs write. Default: never. */
  readonly refreshMs?: number | undefined;
}

const SEARCH_DELAY_MS = 200;
const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = STEPS[event.key];
  if (!step || event.nativeEvent.isComposing) return;
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, button')];
  stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
  event.preventDefault();
}

/** The owner's sessions, the most recently changed first, with search. */
export function SessionPicker({
  onSelect,
  project,
  archived,
  refreshMs,
  className,
}: SessionPickerProps): ReactElement {
  const [typed, setTyped] = useState('');
  const [query, setQuery] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setQuery(typed.trim() || undefined), SEARCH_DELAY_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const state = useSessions({ project, query, archived, refreshMs });
  const { sessionId, agent = '' } = useCurrentSession();
  const { pending, error, run } = useAction();
  const { sessions } = state;
  const none = archived ? 'No archived sessions.' : 'No sessions yet.';
  return (
    <nav className={classes('tl-sessions', className)} aria-label="Sessions" onKeyDown={moveFocus}>
      <input
        type="search"
        className="tl-field"
        aria-label="Search sessions"
        placeholder="Search sessions"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <Live>
        <ReadState
          of={state}
          what="sessions"
          empty={sessions.length === 0 && (query ? 'No session matches.' : none)}
        />
      </Live>
      {sessions.length > 0 && (
        <ul>
          {sessions.map((info) => (
            <li key={JSON.stringify([info.agent, info.id])}>
              <button
                type="button"
                className="tl-session"
                aria-current={(info.id === sessionId && info.agent === agent) || undefined}
                onClick={() => onSelect(info)}
              >
                <strong dir="auto" title={info.name}>
                  {info.name}
                </strong>{' '}
                {info.preview && <span dir="auto">{info.preview}</span>}{' '}
                <Facts>
                  <Time at={info.updatedAt} />
                  {counted(info.items, 'item')}
                </Facts>
              </button>
            </li>
          ))}
        </ul>
      )}
      <Failure error={error} />
      {state.hasMore && (
        <Button variant="quiet" disabled={pending !== undefined} onClick={() => run('more', state.loadMore)}>
          Show more sessions
        </Button>
      )}
    </nav>
  );
}
