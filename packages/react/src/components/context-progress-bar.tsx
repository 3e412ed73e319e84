import type { Status } from '@tierline/core';
import { type ReactElement, useEffect, useId, useState } from 'react';
import { useContextWindow } from '../hooks/context-hooks.ts';
import { Buckets } from './parts/buckets.tsx';
import { figure } from './parts/format.ts';
import { ReadState } from './parts/states.tsx';
import { classes, type Styled } from './parts/styled.ts';

export interface ContextProgressBarProps extends Styled {
  /** Default: the provider's session's. */
  readonly status?: Status | undefined;
}

const LEVELS = { green: 'Plenty of room', yellow: 'Filling up', red: 'Nearly full' } as const;

/** How full the context is, with the token breakdown on hover and on focus. */
export function ContextProgressBar({ status, className }: ContextProgressBarProps): ReactElement {
  return status ? <Bar status={status} className={className} /> : <SessionBar className={className} />;
}

function SessionBar({ className }: Styled): ReactElement {
  const state = useContextWindow();
  if (state.status) return <Bar status={state.status} className={className} />;
  return (
    <div className={classes('tl-progress', className)}>
      <ReadState of={state} what="context" empty="No session" />
    </div>
  );
}

function Bar({ status, className }: Styled & { readonly status: Status }): ReactElement {
  const { tokens, budget, percent, level } = status;
  const id = useId();
  const [isHovered, setHovered] = useState(false);
  const [isFocused, setFocused] = useState(false);
  const isOpen = isHovered || isFocused;
  useEffect(() => {
    if (!isOpen) return;
    // On the document, since hovering does not bring the focus here.
    function dismiss({ key }: KeyboardEvent): void {
      if (key !== 'Escape') return;
      setHovered(false);
      setFocused(false);
    }
    document.addEventListener('keydown', dismiss);
    return () => document.removeEventListener('keydown', dismiss);
  }, [isOpen]);
  const words = tokens > budget ? 'Over budget' : LEVELS[level];
  const amount = `${figure(tokens)} / ${figure(budget)} tokens`;
  return (
    <div
      className={classes('tl-progress', className)}
      data-level={level}
      onPointerEnter={() => setHovered(true)}
      onPointerLeave={() => setHovered(false)}
    >
      <meter
        aria-label="Context used"
        aria-valuetext={`${figure(percent)}%, ${amount}. ${words}.`}
        value={percent}
        max={100}
        low={60}
        high={80}
        optimum={0}
      />{' '}
      <button
        type="button"
        aria-describedby={id}
        onFocus={() => setFocused(true)}
        onClick={() => setFocused(true)}
        onBlur={() => setFocused(false)}
      >
        <strong>{figure(percent)}%</strong> <span>{amount}</span>
      </button>
      <div id={id} className="tl-tooltip" role="tooltip" hidden={!isOpen}>
        <strong>{words}</strong>
        <Buckets of={status} />
      </div>
    </div>
  );
}
