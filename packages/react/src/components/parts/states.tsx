import type { ReactElement, ReactNode } from 'react';
import type { Loading } from '../../hooks/hook-types.ts';
import { Button } from './button.tsx';

interface FailureProps {
  readonly error: Error | undefined;
  readonly onRetry?: () => void;
}

export function Failure({ error, onRetry }: FailureProps): ReactElement | null {
  if (!error) return null;
  return (
    <div className="tl-error" role="alert">
      <span>{error.message}</span> {onRetry && <Button onClick={onRetry}>Try again</Button>}
    </div>
  );
}

interface ReadStateProps {
  readonly of: Loading;
  /** Goes after "Loading". */
  readonly what: string;
  /** What to say if the read has found nothing. */
  readonly empty?: string | false;
}

/** A read's loading, error or empty state, or nothing. */
export function ReadState({ of, what, empty }: ReadStateProps): ReactElement | null {
  if (of.error) return <Failure error={of.error} onRetry={of.reload} />;
  if (of.isLoading) {
    return (
      <p className="tl-loading" role="status">
        Loading {what}…
      </p>
    );
  }
  return empty ? <p className="tl-empty">{empty}</p> : null;
}

/** Screen readers announce only what appears in a region that was already there, so this is always rendered. */
export function Live({ children }: { readonly children?: ReactNode }): ReactElement {
  return (
    <div className="tl-live" aria-live="polite">
      {children}
    </div>
  );
}
