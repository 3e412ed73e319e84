import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';

interface ButtonProps extends ComponentProps<'button'> {
  readonly variant?: 'plain' | 'primary' | 'quiet' | 'danger';
  readonly icon?: LucideIcon;
  /** It ignores presses, and keeps the focus. */
  readonly isBusy?: boolean;
}

export function Button({
  variant = 'plain',
  icon,
  isBusy = false,
  className = '',
  onClick,
  children,
  ...rest
}: ButtonProps): ReactElement {
  const Icon = isBusy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      className={`button ${className}`}
      data-variant={variant}
      aria-disabled={isBusy || undefined}
      onClick={isBusy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {Icon && <Icon size={14} aria-hidden className={isBusy ? 'spin' : undefined} />}
      {children}
    </button>
  );
}

export function IconButton({
  label,
  className = '',
  ...rest
}: ButtonProps & { readonly icon: LucideIcon; readonly label: string }): ReactElement {
  return (
    <Button
      variant="quiet"
      className={`icon-button ${className}`}
      aria-label={label}
      title={label}
      {...rest}
    />
  );
}
