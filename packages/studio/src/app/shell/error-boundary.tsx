import { Component, type ReactNode } from 'react';
import { ErrorState } from '../ui/states.tsx';

interface Caught {
  readonly failure?: { readonly error: unknown };
}

/** Keeps the navigation usable when a screen fails, or its code cannot be fetched. */
export class ErrorBoundary extends Component<{ readonly children: ReactNode }, Caught> {
  override state: Caught = {};

  static getDerivedStateFromError(error: unknown): Caught {
    return { failure: { error } };
  }

  override render(): ReactNode {
    const { failure } = this.state;
    if (!failure) return this.props.children;
    return <ErrorState title="This screen failed" error={failure.error} onRetry={() => location.reload()} />;
  }
}
