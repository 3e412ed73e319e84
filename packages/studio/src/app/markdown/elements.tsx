import { ImageOff } from 'lucide-react';
import { type ComponentProps, createContext, type ReactElement, useContext } from 'react';
import type { Components, ExtraProps } from 'react-markdown';
import { CopyButton } from '../ui/copy-button.tsx';

type Props<Tag extends 'a' | 'img' | 'pre' | 'table' | 'input'> = ComponentProps<Tag> & ExtraProps;

const OUTWARD = { target: '_blank', rel: 'noopener noreferrer' } as const;
const SHOWN_URL_CHARS = 200;
const InLink = createContext(false);

/** A relative link would lead into the Studio itself. */
const isFollowable = (url: string): boolean => /^(?:https?:\/\/|mailto:)/i.test(url);
const shortened = (url: string): string =>
  url.length > SHOWN_URL_CHARS ? `${url.slice(0, SHOWN_URL_CHARS)}…` : url;

function Link({ href = '', children, node }: Props<'a'>): ReactElement | null {
  if (node?.properties.dataFootnoteBackref !== undefined) return null;
  if (node?.properties.dataFootnoteRef) return <span>{children}</span>;
  if (!isFollowable(href))
    return (
      <span>
        [{children}]({shortened(href)})
      </span>
    );
  return (
    <a href={href} title={href} {...OUTWARD}>
      <InLink value={true}>{children}</InLink>
    </a>
  );
}

/** Loading an image would tell its host whatever a model put in the address. */
function ImageLink({ src = '', alt }: Props<'img'>): ReactElement {
  const isInLink = useContext(InLink);
  if (!isFollowable(src))
    return (
      <span>
        ![{alt}]({shortened(src)})
      </span>
    );
  const label = (
    <>
      <ImageOff size={13} aria-hidden /> Image: {alt || shortened(src)}
    </>
  );
  return isInLink ? (
    label
  ) : (
    <a href={src} title={src} {...OUTWARD}>
      {label}
    </a>
  );
}

type Child = NonNullable<ExtraProps['node']>['children'][number];

function textOf(node: Child | undefined): string {
  return node?.type === 'element' ? node.children.map(textOf).join('') : (node?.value ?? '');
}

function CodeBlock({ children, node }: Props<'pre'>): ReactElement {
  const [code] = node?.children ?? [];
  const language =
    code?.type === 'element' && /language-([^,]{1,30})/.exec(String(code.properties.className))?.[1];
  return (
    <div className="markdown-code">
      <div className="markdown-code-bar">
        <span>{language || 'text'}</span>
        <CopyButton label="Copy code" text={textOf(code).replace(/\n$/, '')} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <pre tabIndex={0}>{children}</pre>
    </div>
  );
}

function Table({ children }: Props<'table'>): ReactElement {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div className="markdown-table" tabIndex={0}>
      <table>{children}</table>
    </div>
  );
}

function Tick({ checked = false }: Props<'input'>): ReactElement {
  return <input type="checkbox" checked={checked} disabled aria-label={checked ? 'Done' : 'Not done'} />;
}

export const elements: Components = { a: Link, img: ImageLink, pre: CodeBlock, table: Table, input: Tick };
