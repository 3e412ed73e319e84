import { ContextPanel } from '@tierline/react';
import { PanelRight } from 'lucide-react';
import { memo, type ReactElement, useRef, useState } from 'react';
import { IconButton } from '../ui/button.tsx';
import { useCell } from '../ui/cell.ts';
import { Dialog } from '../ui/dialog.tsx';
import { readStored, writeStored } from '../ui/storage.ts';
import { useMedia } from '../ui/use-media.ts';
import { useSettled } from '../ui/use-settled.ts';
import { promptIn } from './composer/commands.ts';
import { Composer } from './composer/composer.tsx';
import { useDraft } from './composer/draft.ts';
import { Conversation } from './conversation.tsx';
import type { ListHandle } from './messages/message-list.tsx';
import './chat.css';

const HIDDEN_KEY = 'tierline-studio-context-hidden';
const PAUSE_MS = 100;

const Panel = memo(ContextPanel);

/** The panel can be long, so it is given the draft only at a pause in the typing. */
function NextRequest(): ReactElement {
  const draft = useSettled(promptIn(useCell(useDraft())), PAUSE_MS);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <aside className="chat-context" aria-label="Context" tabIndex={0}>
      <Panel draft={draft} />
    </aside>
  );
}

export function ChatScreen(): ReactElement {
  const list = useRef<ListHandle>(null);
  const isWide = useMedia('(width >= 1120px)');
  const [isHidden, setHidden] = useState(() => readStored(HIDDEN_KEY) !== undefined);
  const [isDrawerOpen, setDrawerOpen] = useState(false);
  const toggle = (): void => {
    writeStored(HIDDEN_KEY, isHidden ? undefined : 'yes');
    setHidden(!isHidden);
  };
  return (
    <div className="chat">
      <div className="chat-main">
        <Conversation list={list} />
        <Composer onSend={() => list.current?.toEnd()}>
          <IconButton
            icon={PanelRight}
            label="Context panel"
            aria-expanded={isWide ? !isHidden : isDrawerOpen}
            onClick={isWide ? toggle : () => setDrawerOpen(true)}
          />
        </Composer>
      </div>
      {isWide && !isHidden && <NextRequest />}
      {!isWide && isDrawerOpen && (
        <Dialog title="Context" shape="end" onClose={() => setDrawerOpen(false)}>
          <NextRequest />
        </Dialog>
      )}
    </div>
  );
}
