import { Trash2 } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { IconButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';

interface RemoveButtonProps {
  /** What is removed, as in "Remove notes.md". */
  readonly name: string;
  readonly remove: () => Promise<unknown>;
  readonly onRemoved: () => Promise<unknown>;
  /** What removing it means. */
  readonly children: ReactNode;
}

export function RemoveButton({ name, remove, onRemoved, children }: RemoveButtonProps): ReactElement {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => setAsking(true)} />
      {isAsking && (
        <FormDialog
          title={`Remove ${name}?`}
          action="Remove"
          isDangerous
          onSubmit={() => remove().then(() => onRemoved())}
          onClose={() => setAsking(false)}
        >
          <p>{children}</p>
        </FormDialog>
      )}
    </>
  );
}
