import { createContext, createElement, type ReactElement, type ReactNode, useContext, useMemo } from 'react';
import { codedError } from '../errors.ts';
import type { Source } from '../sources/source.ts';
import type { Hub } from '../stores/hub.ts';
import type { Scope } from '../stores/scope.ts';

export interface TierlineProviderProps {
  /** From `remoteSource` or `localSource`. Providers over one source share its state and connections. */
  readonly source: Source;
  /** Without one, the session hooks are idle and empty. */
  readonly sessionId?: string | undefined;
  /** The same id under another agent or owner is another session. */
  readonly agent?: string | undefined;
  readonly owner?: string | undefined;
  readonly children?: ReactNode;
}

const ScopeContext = createContext<Scope | undefined>(undefined);

export function TierlineProvider({
  source,
  sessionId: id,
  agent,
  owner,
  children,
}: TierlineProviderProps): ReactElement {
  const value = useMemo(
    () => ({ source: source as Hub, owner, key: id === undefined ? undefined : { id, agent, owner } }),
    [source, id, agent, owner],
  );
  if (!value.source?.backend)
    throw codedError(
      'invalid_option',
      'TierlineProvider has no source.',
      'Give it one from remoteSource or localSource.',
    );
  return createElement(ScopeContext.Provider, { value }, children);
}

export function useScope(): Scope {
  const scope = useContext(ScopeContext);
  if (scope) return scope;
  throw codedError(
    'invalid_option',
    'A Tierline hook was used outside a provider.',
    'Wrap the component in <TierlineProvider>.',
  );
}
