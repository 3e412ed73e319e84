import { type ReactElement, useSyncExternalStore } from 'react';

const neverChanges = () => (): void => undefined;
const SHORT = { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' } as const;

/** In UTC on a server and during hydration, and then in the reader's own zone and locale. */
export function Time({ at }: { readonly at: Date }): ReactElement {
  const isLocal = useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
  const iso = at.toISOString();
  return (
    <time dateTime={iso} title={isLocal ? at.toLocaleString() : undefined}>
      {isLocal ? at.toLocaleString(undefined, SHORT) : `${iso.slice(0, 16).replace('T', ' ')} UTC`}
    </time>
  );
}
