import { type ButtonHTMLAttributes, type ReactElement, useState } from 'react';

interface ButtonProps extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, 'className' | 'onClick'> {
  readonly variant?: 'primary' | 'quiet' | 'danger' | undefined;
  readonly onClick?: (() => void) | undefined;
}

/** When disabled it stays focusable, so that the keyboard does not lose its place. */
export function Button({ variant, disabled, onClick, ...rest }: ButtonProps): ReactElement {
  return (
    <button
      type="button"
      className="tl-button"
      data-variant={variant}
      aria-disabled={disabled || undefined}
      onClick={(event) => (disabled ? event.preventDefault() : onClick?.())}
      {...rest}
    />
  );
}

/** For what cannot be undone: the first press asks, and the second acts. */
export function ConfirmButton({
  question,
  variant,
  children,
  onClick,
  ...rest
}: ButtonProps & { readonly question: string }): ReactElement {
  const [isAsking, setAsking] = useState(false);
  return (
    <Button
      {...rest}
      variant={isAsking ? 'danger' : variant}
      aria-live="polite"
      onBlur={() => setAsking(false)}
      onKeyDown={({ key }) => key === 'Escape' && setAsking(false)}
      onClick={() => {
        setAsking(!isAsking);
        if (isAsking) onClick?.();
      }}
    >
      {isAsking ? question : children}
    </Button>
  );
}
