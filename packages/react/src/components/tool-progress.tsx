import type { ReactElement } from 'react';
import { useReply } from '../hooks/chat-hooks.ts';
import type { ToolActivity } from '../hooks/hook-types.ts';
import { Live } from './parts/states.tsx';
import { classes, type Styled } from './parts/styled.ts';

export interface ToolProgressProps extends Styled {
  /** Default: every call of the current round. */
  readonly tool?: ToolActivity | undefined;
}

const STAGES = { started: 'Running', progress: 'Running', done: 'Done', failed: 'Failed' } as const;
const TONES = { Running: 'accent', Done: 'green', Failed: 'red' } as const;

/** How far a tool call has got. */
export function ToolProgress({ tool, className }: ToolProgressProps): ReactElement {
  if (!tool) return <CurrentTools className={className} />;
  const { name, stage, message, progress } = tool;
  const word = STAGES[stage];
  return (
    <div className={classes('tl-tool', className)} data-stage={stage}>
      <code>{name}</code>{' '}
      <span className="tl-badge" data-tone={TONES[word]}>
        {word}
      </span>{' '}
      {/* A tool may report many times a second, so only its stage is announced. */}
      <span className="tl-tool-message" aria-live="off">
        {message}
      </span>{' '}
      {word === 'Running' && <progress aria-label={name} value={progress > 0 ? progress : undefined} />}
    </div>
  );
}

function CurrentTools({ className }: Styled): ReactElement {
  const { tools } = useReply();
  return (
    <Live>
      {tools.length > 0 && (
        <div className={classes('tl-tools', className)}>
          {tools.map((tool) => (
            <ToolProgress key={tool.key} tool={tool} />
          ))}
        </div>
      )}
    </Live>
  );
}
