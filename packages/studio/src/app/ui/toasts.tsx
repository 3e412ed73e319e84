import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { IconButton } from './button.tsx';
import { Cell, useCell } from './cell.ts';
import { describeError } from './format.ts';

interface Toast {
  readonly message: string;
  readonly isError: boolean;
}

const SHOWN_MS = 5000;
const MOST_SHOWN = 4;

const toasts = new Cell<readonly Toast[]>([]);

const dismiss = (toast: Toast): void => toasts.set(toasts.get().filter((other) => other !== toast));

function add(toast: Toast): void {
  toasts.set([...toasts.get().filter(({ message }) => message !== toast.message), toast].slice(-MOST_SHOWN));
  if (!toast.isError) setTimeout(() => dismiss(toast), SHOWN_MS);
}

export const toast = (message: string): void => add({ message, isError: false });
/** It stays until it is dismissed. */
export const toastError = (error: unknown): void => add({ message: describeError(error), isError: true });

export function Toasts(): ReactElement {
  return (
    <div className="toasts" role="status">
      {useCell(toasts).map((shown) => (
        <div key={shown.message} className="toast" data-error={shown.isError || undefined}>
          <p>{shown.message}</p>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(shown)} />
        </div>
      ))}
    </div>
  );
}
