import { useQueryClient } from '@tanstack/react-query';
import { useSessions } from '@tierline/react';
import type { ReactElement } from 'react';
import { FormDialog } from '../ui/dialog.tsx';
import { navigate, sessionRoute } from './route.ts';
import { SessionFields, settingsIn } from './session-fields.tsx';

interface Props {
  /** Default: the one that `tierline add` fills. */
  readonly project?: string | undefined;
  readonly onClose: () => void;
}

export function NewSessionDialog({ project = 'default', onClose }: Props): ReactElement {
  const { create } = useSessions({ limit: 1 });
  const queries = useQueryClient();
  async function submit(fields: Readonly<Record<string, string>>): Promise<void> {
    navigate(sessionRoute('chat', await create(settingsIn(fields))));
    void queries.invalidateQueries({ queryKey: ['projects'] });
  }
  return (
    <FormDialog title="New session" action="Create" onSubmit={submit} onClose={onClose}>
      <SessionFields name="Untitled" project={project} />
    </FormDialog>
  );
}
