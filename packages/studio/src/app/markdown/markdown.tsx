import { memo, type ReactElement, useMemo } from 'react';
import ReactMarkdown from 'react-markdown';
import rehypeHighlight from 'rehype-highlight';
import remarkGfm from 'remark-gfm';
import { type Block, blocksOf } from './blocks.ts';
import { elements } from './elements.tsx';
import './markdown.css';

/** HTML is then ordinary text, and the Markdown around it is still read. */
function withoutHtml(this: { data(): object }): void {
  const data: { micromarkExtensions?: object[] } = this.data();
  data.micromarkExtensions = [
    ...(data.micromarkExtensions ?? []),
    { disable: { null: ['htmlFlow', 'htmlText'] } },
  ];
}

// The plugin would otherwise register every language again for each block.
const highlight = rehypeHighlight();
const HIGHLIGHTING = [() => highlight];
const SYNTAX = [remarkGfm, withoutHtml];

/** `elements` decides what becomes a link, and shows the other addresses as text. */
const asWritten = (url: string): string => url;

const MarkdownBlock = memo(function MarkdownBlock({ source, form }: Omit<Block, 'start'>): ReactElement {
  if (form === 'plain') return <div className="markdown-plain">{source}</div>;
  return (
    <ReactMarkdown
      remarkPlugins={SYNTAX}
      rehypePlugins={form === 'rich' ? HIGHLIGHTING : undefined}
      components={elements}
      urlTransform={asWritten}
    >
      {source}
    </ReactMarkdown>
  );
});

/** For anybody's text: it runs nothing, loads nothing, and shows as plain text what would be slow to parse. */
export function Markdown({ text }: { readonly text: string }): ReactElement {
  const blocks = useMemo(() => blocksOf(text), [text]);
  return (
    <div className="markdown">
      {blocks.map(({ start, source, form }) => (
        <MarkdownBlock key={start} source={source} form={form} />
      ))}
    </div>
  );
}
