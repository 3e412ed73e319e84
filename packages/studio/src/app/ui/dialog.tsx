import { useMutation } from '@tanstack/react-query';
import { X } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect, useId, useRef } from 'react';
import { Button, IconButton } from './button.tsx';
import { InlineError } from './states.tsx';

interface DialogProps {
  readonly title: string;
  /** `start` and `end` are drawers at that side. */
  readonly shape?: 'small' | 'large' | 'start' | 'end';
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** Modal for as long as it is rendered. */
export function Dialog({ title, shape = 'small', onClose, children }: DialogProps): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('form :is(input, textarea, select)')?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      className="dialog"
      data-shape={shape}
      closedby="any"
      aria-labelledby={titleId}
      onClose={onClose}
    >
      <header>
        <h2 id={titleId}>{title}</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </header>
      <div className="dialog-body">{children}</div>
    </dialog>
  );
}

interface FormDialogProps extends Omit<DialogProps, 'shape'> {
  readonly action: string;
  readonly isDangerous?: boolean;
  /** The dialog closes when it resolves, and shows why it rejects. */
  readonly onSubmit: (fields: Readonly<Record<string, string>>) => Promise<unknown>;
}

export function FormDialog({
  action,
  isDangerous,
  onSubmit,
  children,
  ...dialog
}: FormDialogProps): ReactElement {
  const { mutate, isPending, error } = useMutation({ mutationFn: onSubmit, onSuccess: dialog.onClose });
  return (
    <Dialog {...dialog}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (!isPending)
            mutate(Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>);
        }}
      >
        {children}
        {error && <InlineError error={error} />}
        <footer className="row end">
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button type="submit" variant={isDangerous ? 'danger' : 'primary'} isBusy={isPending}>
            {action}
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
