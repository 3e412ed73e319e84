import type { ContextItem } from '@tierline/core';
import type { ReactElement } from 'react';
import { Markdown } from '../../markdown/markdown.tsx';
import { Clipped } from './clipped.tsx';
import { partsOf } from './parts.ts';
import { ToolBlock } from './tool-block.tsx';

/** An answer is there to be read, while a long request is mostly something pasted. */
const SHOWN_CHARS = { answer: 12_000, other: 2000 } as const;

export function MessageBody({ item }: { readonly item: ContextItem }): ReactElement {
  const parts = partsOf(item);
  const isAnswer = item.role === 'assistant';
  return (
    <div className="message-body">
      {parts.length === 0 && (
        <p className="muted">{item.erased ? 'Its content is gone for good.' : 'It has no text.'}</p>
      )}
      {parts.map(({ text, tool }, index) => {
        const id = `${item.id} ${index}`;
        if (tool) return <ToolBlock key={id} id={id} text={text} tool={tool} />;
        return (
          <Clipped key={id} id={id} text={text} chars={SHOWN_CHARS[isAnswer ? 'answer' : 'other']}>
            {(shown) => <Markdown text={shown} />}
          </Clipped>
        );
      })}
    </div>
  );
}
