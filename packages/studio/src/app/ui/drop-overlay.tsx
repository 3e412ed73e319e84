import { FileUp } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { Cell, useCell } from './cell.ts';
import './data.css';

export interface DropTarget {
  readonly label: string;
  /** Called within the event, while the browser still gives access to what was dropped. */
  readonly onDrop: (transfer: DataTransfer) => void;
}

const screenTarget = new Cell<DropTarget | undefined>(undefined);

/** Takes the app's drops for as long as the caller is rendered. */
export function useDropTarget({ label, onDrop }: DropTarget): void {
  useEffect(() => {
    screenTarget.set({ label, onDrop });
    return () => screenTarget.set(undefined);
  }, [label, onDrop]);
}

/** Lets files be dropped anywhere. They go to the screen's target, or else to this one. */
export function DropOverlay({ fallback }: { readonly fallback: DropTarget }): ReactElement | null {
  const target = useCell(screenTarget) ?? fallback;
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const ending = new AbortController();
    const onFiles = (
      type: `drag${'enter' | 'over' | 'leave'}` | 'drop',
      handle: (event: DragEvent) => void,
    ): void =>
      addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && handle(event), {
        signal: ending.signal,
      });
    // Entering an element comes before leaving the one before, so only leaving the last entered ends a drag.
    let entered: EventTarget | null = null;
    onFiles('dragenter', (event) => {
      entered = event.target;
      setOver(true);
    });
    onFiles('dragover', (event) => event.preventDefault());
    onFiles('dragleave', (event) => {
      if (event.target === entered || entered === null) setOver(false);
    });
    onFiles('drop', (event) => {
      setOver(false);
      if (event.defaultPrevented) return;
      event.preventDefault();
      target.onDrop(event.dataTransfer as DataTransfer);
    });
    return () => ending.abort();
  }, [target]);
  if (!isOver) return null;
  return (
    <div className="drop-overlay">
      <FileUp size={28} aria-hidden />
      <strong>{target.label}</strong>
    </div>
  );
}
