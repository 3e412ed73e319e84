import { useChat } from '@tierline/react';
import type { ReactElement } from 'react';
import { addNotes } from './engine.ts';
import { useAttempt } from './use-attempt.ts';

interface ComposerProps {
  readonly draft: string;
  readonly canAsk: boolean;
  onDraft(update: (draft: string) => string): void;
}

export function Composer({ draft, canAsk, onDraft }: ComposerProps): ReactElement {
  const { send, cancel, isRunning, run } = useChat();
  const { isBusy, message, attempt } = useAttempt();
  const isBlocked = isBusy || isRunning || !draft.trim();
  // The draft is cleared only once it is stored.
  const submit = (store: () => Promise<unknown>): Promise<void> =>
    attempt(async () => {
      await store();
      onDraft((now) => (now === draft ? '' : now));
    });
  return (
    <div className="composer">
      <textarea
        aria-label="Note or question"
        placeholder="A note, or a question"
        rows={3}
        value={draft}
        onChange={({ target }) => onDraft(() => target.value)}
      />
      <div className="row">
        <button type="button" disabled={isBlocked} onClick={() => submit(() => addNotes([draft]))}>
          Add note
        </button>
        <button type="button" disabled={isBlocked || !canAsk} onClick={() => submit(() => send(draft))}>
          Ask the model
        </button>
        {isRunning && (
          <button type="button" onClick={() => attempt(cancel)}>
            Stop
          </button>
        )}
        {!canAsk && <small>To ask a model, enter your API key.</small>}
      </div>
      <p role="status">{message || run?.error?.message}</p>
    </div>
  );
}
