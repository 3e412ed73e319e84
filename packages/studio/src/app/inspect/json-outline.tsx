import { type ReactElement, useEffect, useRef, useState } from 'react';
import { plural } from '../ui/format.ts';
import { LongText } from '../ui/long-text.tsx';
import { useShown } from '../ui/use-shown.tsx';

const SHORT_CHARS = 2000;
const PREVIEW_CHARS = 200;
/** What the formats call the field that tells a message, block or tool from its neighbours. */
const TITLES = ['role', 'name', 'type'];
const PLUMBING = /^(?:role|type|cache_control|signature|id|\w+(?:_id|Id))$/;

const isBranch = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** The first words in a value. */
function previewOf(value: unknown, title: string | undefined): string {
  let preview = '';
  const visit = (inner: unknown): void => {
    if (preview.length >= PREVIEW_CHARS) return;
    if (typeof inner === 'string' && inner !== title) preview += `${inner.slice(0, PREVIEW_CHARS)} `;
    if (isBranch(inner))
      for (const [key, field] of Object.entries(inner)) if (!PLUMBING.test(key)) visit(field);
  };
  visit(value);
  return preview;
}

/** A message or a tool. Its fields are drawn only once it is opened. */
function Folded({
  index,
  value,
}: {
  readonly index: string;
  readonly value: Record<string, unknown>;
}): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const details = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    // The outline begins low on the page, so what opens is often below the window.
    if (isOpen) details.current?.scrollIntoView({ block: 'nearest' });
  }, [isOpen]);
  const title = TITLES.map((key) => value[key]).find((field) => typeof field === 'string');
  return (
    <details ref={details} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <span className="json-key">{index}</span> <strong className="truncate">{title}</strong>{' '}
        <span className="truncate muted">{previewOf(value, title)}</span>
      </summary>
      {isOpen && <Fields value={value} depth={2} />}
    </details>
  );
}

function Leaf({ name, value }: { readonly name: string; readonly value: unknown }): ReactElement {
  if (typeof value !== 'string' || value === '')
    return <span className="json-literal">{JSON.stringify(value)}</span>;
  return value.length > SHORT_CHARS ? <LongText label={name} text={value} /> : <span>{value}</span>;
}

function Fields({ value, depth }: { readonly value: object; readonly depth: number }): ReactElement {
  const [fields, more] = useShown(Object.entries(value) as [string, unknown][]);
  return (
    <div className="json-fields">
      {fields.map(([name, field]) => {
        if (!isBranch(field) || Object.keys(field).length === 0) {
          return (
            <div key={name} className="json-leaf">
              <span className="json-key">{name}</span> <Leaf name={name} value={field} />
            </div>
          );
        }
        if (depth === 1 && Array.isArray(value)) return <Folded key={name} index={name} value={field} />;
        return (
          <div key={name}>
            <span className="json-key">
              {name} {Array.isArray(field) && `(${plural(field.length, 'entry', 'entries')})`}
            </span>
            <Fields value={field} depth={depth + 1} />
          </div>
        );
      })}
      {more}
    </div>
  );
}

/** A request of any format, with its strings as they read and a line for each message. */
export function JsonOutline({ value }: { readonly value: object }): ReactElement {
  return (
    <div className="json-outline">
      <Fields value={value} depth={0} />
    </div>
  );
}
