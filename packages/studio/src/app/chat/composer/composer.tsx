import { ArrowUp, Square } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, type ReactNode, useEffect, useRef, useState } from 'react';
import { useSetup } from '../../api/setup.ts';
import { IconButton } from '../../ui/button.tsx';
import { useCell } from '../../ui/cell.ts';
import { InlineError } from '../../ui/states.tsx';
import { type Mode, useChoices } from './choices.ts';
import { commandIn } from './commands.ts';
import { useDraft } from './draft.ts';
import { ComparedModels, MissingKey, ModeAndModel } from './send-options.tsx';
import { useCommandMenu } from './use-command-menu.tsx';
import { useSending } from './use-sending.ts';
import './composer.css';

const PLACEHOLDERS: Readonly<Record<Mode, string>> = {
  chat: 'Write a message, or / for commands',
  task: 'Describe a task. You approve its plan first',
  compare: 'Ask several models at once',
};
/** Safari ends a composition before the Enter that confirms it, which then has only this to tell it by. */
const COMPOSING_KEY_CODE = 229;

interface ComposerProps {
  readonly onSend: () => void;
  /** More buttons. */
  readonly children?: ReactNode;
}

export function Composer({ onSend, children }: ComposerProps): ReactElement {
  const draft = useDraft();
  const text = useCell(draft);
  const { mode } = useChoices();
  const { canStop, deliver, stop } = useSending();
  const hasModel = useSetup().models.length > 0;
  const [error, setError] = useState<unknown>();
  const field = useRef<HTMLTextAreaElement>(null);
  const { menu, aria, takeKey } = useCommandMenu(text, hasModel, (completed) => draft.set(completed));

  useEffect(() => {
    // On a phone the keyboard would cover the conversation.
    if (matchMedia('(pointer: fine)').matches && document.activeElement === document.body)
      field.current?.focus();
  }, []);

  function send(): void {
    const typed = draft.get();
    if (typed.trim() === '') return;
    setError(undefined);
    onSend();
    field.current?.focus();
    draft.send(() => deliver(typed)).catch(setError);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || event.keyCode === COMPOSING_KEY_CODE) return;
    if (takeKey(event)) event.preventDefault();
    else if (event.key === 'Enter' && !event.shiftKey) {
      event.preventDefault();
      send();
    }
  }

  function halt(): void {
    setError(undefined);
    field.current?.focus();
    stop().catch(setError);
  }

  return (
    <div className="composer chat-column">
      {error !== undefined && <InlineError error={error} />}
      {!hasModel && <MissingKey />}
      <div className="composer-box">
        {menu}
        <textarea
          ref={field}
          aria-label="Message"
          placeholder={
            hasModel ? PLACEHOLDERS[mode] : 'Type / for commands, or a draft to see what it would recall'
          }
          rows={2}
          value={text}
          onChange={({ target }) => {
            setError(undefined);
            draft.set(target.value);
          }}
          onKeyDown={onKeyDown}
          {...aria}
        />
        {hasModel && mode === 'compare' && <ComparedModels />}
        <div className="composer-bar">
          {hasModel && <ModeAndModel />}
          <div className="composer-buttons">
            {children}
            {canStop ? (
              <IconButton
                key="stop"
                className="stop"
                variant="plain"
                icon={Square}
                label="Stop"
                onClick={halt}
              />
            ) : (
              <IconButton
                key="send"
                variant="primary"
                icon={ArrowUp}
                label="Send"
                disabled={text.trim() === '' || !(hasModel || commandIn(text))}
                onClick={send}
              />
            )}
          </div>
        </div>
      </div>
    </div>
  );
}
