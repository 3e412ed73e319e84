import { type AriaAttributes, type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { type Command, commandsFor } from './commands.ts';

interface CommandMenu {
  readonly menu: ReactNode;
  /** For the field, which keeps the focus. */
  readonly aria: AriaAttributes;
  /** Whether the key was the menu's. */
  takeKey(event: KeyboardEvent): boolean;
}

export function useCommandMenu(
  text: string,
  hasModel: boolean,
  complete: (text: string) => void,
): CommandMenu {
  const id = useId();
  const [cursor, setCursor] = useState({ text, index: 0, isDismissed: false });
  if (cursor.text !== text) setCursor({ text, index: 0, isDismissed: false });
  const commands = cursor.isDismissed ? [] : commandsFor(text, hasModel);
  const active = commands[cursor.index];
  if (!active) return { menu: undefined, aria: {}, takeKey: () => false };

  const choose = ({ name }: Command): void => complete(`/${name} `);
  const move = (by: number): void =>
    setCursor({ ...cursor, index: (cursor.index + by + commands.length) % commands.length });
  return {
    aria: {
      'aria-autocomplete': 'list',
      'aria-controls': id,
      'aria-activedescendant': `${id}-${active.name}`,
    },
    takeKey({ key, shiftKey }) {
      const isTypedOut = text === `/${active.name}`;
      if (key === 'ArrowDown') move(1);
      else if (key === 'ArrowUp') move(-1);
      else if (key === 'Escape') setCursor({ ...cursor, isDismissed: true });
      else if (!shiftKey && (key === 'Tab' || (key === 'Enter' && !isTypedOut))) choose(active);
      else return false;
      return true;
    },
    menu: (
      <div id={id} className="command-menu" role="listbox" aria-label="Commands">
        {commands.map((command) => (
          <div
            key={command.name}
            id={`${id}-${command.name}`}
            role="option"
            tabIndex={-1}
            aria-selected={command === active}
            onMouseDown={(event) => {
              event.preventDefault();
              choose(command);
            }}
          >
            <code>
              /{command.name} <span className="muted">{command.takes}</span>
            </code>
            <span className="muted">{command.does}</span>
          </div>
        ))}
      </div>
    ),
  };
}
