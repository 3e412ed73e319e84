import { useMutation } from '@tanstack/react-query';
import type { RunInfo } from '@tierline/agent';
import type { ContextItem } from '@tierline/core';
import { useChat } from '@tierline/react';
import type { ReactElement } from 'react';
import { useSetup } from '../api/setup.ts';
import { Button } from '../ui/button.tsx';
import { formatDollars, formatDuration, plural } from '../ui/format.ts';
import { toastError } from '../ui/toasts.tsx';
import { useChoices } from './composer/choices.ts';

/** After a restore or another message, the latest run may be of no concern any more. */
function endsBranch({ kind, promptId, answerId }: RunInfo, messages: readonly ContextItem[]): boolean {
  const at = messages.findLastIndex(({ id }) => id === promptId || id === answerId);
  // A task logs its approval as the user's message.
  return at >= 0 && (kind === 'task' || messages.slice(at + 1).every(({ role }) => role !== 'user'));
}

function spentBy({ limit, steps, timeMs, cost }: RunInfo): string {
  if (limit === 'cost') return formatDollars(cost);
  return limit === 'timeMs' ? formatDuration(timeMs) : plural(steps, 'step');
}

/** Why the latest run did not finish, and the way to go on. */
export function RunNotice(): ReactElement | undefined {
  const { run, messages, isRunning, resume, send } = useChat();
  const { models, limits } = useSetup();
  const { runOptions } = useChoices();
  const { mutate, isPending } = useMutation({
    mutationFn: (act: () => Promise<unknown>) => act(),
    onError: toastError,
  });
  if (!run || isRunning || !endsBranch(run, messages)) return undefined;
  const offer = (label: string, act: () => Promise<unknown>): ReactElement | false =>
    models.length > 0 && (
      <Button isBusy={isPending} onClick={() => mutate(act)}>
        {label}
      </Button>
    );

  if (run.status === 'limited') {
    // No request may raise a limit above the Studio's own.
    const hasRoom = run.limit === 'steps' && run.steps < limits.steps;
    return (
      <div className="notice run-notice" data-tone="yellow" role="alert">
        <p>
          <strong>The run reached its limit</strong> after {spentBy(run)}. All that it did is kept.
        </p>
        {hasRoom
          ? offer('Resume', () => resume({ limits: { steps: limits.steps } }))
          : offer('Go on in a new run', () => send('Go on.', runOptions))}
      </div>
    );
  }
  if (!run.error || run.status === 'interrupted') return undefined;
  const hasFailed = run.status === 'failed';
  return (
    <div className="notice run-notice" data-tone={hasFailed ? 'red' : 'yellow'} role="alert">
      <p>
        <strong>{hasFailed ? 'The run failed.' : 'The run was ended.'}</strong> {run.error.message}
      </p>
      {hasFailed && offer('Resume', () => resume())}
    </div>
  );
}
