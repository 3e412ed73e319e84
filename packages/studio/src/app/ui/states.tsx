import { CircleAlert, LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Button } from './button.tsx';
import { describeError } from './format.ts';

interface EmptyStateProps {
  readonly icon: LucideIcon;
  readonly title: string;
  readonly actions?: ReactNode;
  readonly children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, actions, children }: EmptyStateProps): ReactElement {
  return (
    <div className="state">
      <Icon size={22} aria-hidden />
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

export function LoadingState({ label = 'Loading' }: { readonly label?: string }): ReactElement {
  return (
    <div className="state loading" role="status">
      <LoaderCircle size={18} aria-hidden className="spin" />
      {label}…
    </div>
  );
}

interface ErrorStateProps {
  readonly error: unknown;
  readonly title?: string;
  readonly onRetry?: () => void;
}

export function ErrorState({
  error,
  title = 'This could not be loaded',
  onRetry,
}: ErrorStateProps): ReactElement {
  return (
    <div className="state-error" role="alert">
      <EmptyState
        icon={CircleAlert}
        title={title}
        actions={onRetry && <Button onClick={() => onRetry()}>Try again</Button>}
      >
        {describeError(error)}
      </EmptyState>
    </div>
  );
}

export function InlineError({ error }: { readonly error: unknown }): ReactElement {
  return (
    <p className="notice" data-tone="red" role="alert">
      {describeError(error)}
    </p>
  );
}
