import type { ContextItem } from '@tierline/core';
import { CircleHelp, Lock, LockOpen, RefreshCw, ScanSearch } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { navigate, sessionRoute } from '../../shell/route.ts';
import { IconButton } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { formatTime, plural } from '../../ui/format.ts';
import { useMessageActions } from './message-actions.ts';
import { MessageBody } from './message-body.tsx';
import { partsOf } from './parts.ts';
import { Siblings } from './siblings.tsx';

const ROLES = { system: 'System', user: 'User', assistant: 'Assistant', tool: 'Tool' } as const;

export const speakerOf = ({ role, name, model }: ContextItem): string =>
  name ?? (role === 'assistant' ? model : undefined) ?? ROLES[role];

export function Marks({ item }: { readonly item: ContextItem }): ReactElement {
  return (
    <>
      {item.pinned && (
        <span className="badge" data-tone="accent">
          Protected
        </span>
      )}
      {item.partial && (
        <span className="badge" data-tone="yellow" title="Its stream ended early">
          Partial
        </span>
      )}
      {item.truncated && (
        <span className="badge" data-tone="yellow" title="The model reached its output limit">
          Cut off
        </span>
      )}
      {item.erased && <span className="badge">Erased</span>}
    </>
  );
}

interface MessageProps {
  readonly item: ContextItem;
  /** The user's message that this answers. */
  readonly questionId: string | undefined;
  /** It comes right after that message. */
  readonly opensAnswer: boolean;
}

function Buttons({ item, questionId }: Omit<MessageProps, 'opensAnswer'>): ReactElement {
  const { session, isIdle, hasModel, protect, explain, regenerate } = useMessageActions();
  const { packId, pinned, erased } = item;
  return (
    <div className="message-buttons">
      {questionId && hasModel && (
        <IconButton
          icon={RefreshCw}
          label={questionId === item.id ? 'Get an answer' : 'Regenerate'}
          disabled={!isIdle}
          onClick={() => regenerate(questionId)}
        />
      )}
      {packId && (
        <IconButton
          icon={ScanSearch}
          label="Inspect its request"
          onClick={() => navigate({ ...sessionRoute('inspect', session), pack: packId })}
        />
      )}
      {!erased && <CopyButton text={item.text} label="Copy message" />}
      <IconButton icon={CircleHelp} label="Explain" onClick={() => explain(item.id)} />
      {!erased && (
        <IconButton
          icon={pinned ? Lock : LockOpen}
          label="Protect"
          aria-pressed={pinned}
          onClick={() => protect(item)}
        />
      )}
    </div>
  );
}

export const Message = memo(function Message({ item, questionId, opensAnswer }: MessageProps): ReactElement {
  const { branchCount } = useMessageActions();
  const parts = partsOf(item);
  const isCompact = !opensAnswer && parts.length > 0 && parts.every(({ tool }) => tool);
  const speaker = speakerOf(item);
  return (
    <article
      className="message"
      aria-label={`${speaker}, #${item.seq}`}
      data-role={item.role}
      data-compact={isCompact || undefined}
    >
      <header>
        {!isCompact && (
          <>
            <strong className="truncate">{speaker}</strong>
            <small title={`${formatTime(item.createdAt)}, about ${plural(item.tokens, 'token')}`}>
              #{item.seq}
            </small>
          </>
        )}
        <Marks item={item} />
        {opensAnswer && branchCount > 1 && <Siblings item={item} />}
        <Buttons item={item} questionId={isCompact ? undefined : questionId} />
      </header>
      <MessageBody item={item} />
    </article>
  );
});
