import type { SessionInfo } from '@tierline/core';
import { useCurrentSession, useSessions } from '@tierline/react';
import {
  Archive,
  CornerDownRight,
  Ellipsis,
  FileJson,
  FileText,
  GitFork,
  Settings2,
  Trash2,
} from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useRoutedSession } from '../api/routed-session.ts';
import { FormDialog } from '../ui/dialog.tsx';
import { downloadExport } from '../ui/download.ts';
import { plural } from '../ui/format.ts';
import { Menu, type MenuAction } from '../ui/menu.tsx';
import { toast, toastError } from '../ui/toasts.tsx';
import { navigate, sessionRoute } from './route.ts';
import { SessionFields, settingsIn } from './session-fields.tsx';

export function SessionMenu({ info }: { readonly info: SessionInfo }): ReactElement {
  const sessions = useSessions({ limit: 1 });
  const session = useRoutedSession();
  const { change } = useCurrentSession();
  const [dialog, setDialog] = useState<'settings' | 'delete'>();
  const close = (): void => setDialog(undefined);

  const goOnIn = (made: Promise<SessionInfo>, message: string): void => {
    made.then((next) => {
      navigate(sessionRoute('chat', next));
      toast(message);
    }, toastError);
  };
  const exportAs = (format: 'json' | 'markdown') => () =>
    downloadExport(info.name, session, format).catch(toastError);
  const actions: MenuAction[] = [
    { label: 'Settings', icon: Settings2, run: () => setDialog('settings') },
    {
      label: 'New session from this task',
      icon: CornerDownRight,
      run: () => goOnIn(sessions.newFromTask(info), 'This new session has the goal, the pins and a summary.'),
    },
    { label: 'Fork', icon: GitFork, run: () => goOnIn(sessions.fork(info), 'You are now in the fork.') },
    { label: 'Export as JSON', icon: FileJson, run: exportAs('json') },
    { label: 'Export as Markdown', icon: FileText, run: exportAs('markdown') },
    {
      label: info.archived ? 'Unarchive' : 'Archive',
      icon: Archive,
      run: () => sessions.archive(info, !info.archived).catch(toastError),
    },
    { label: 'Delete', icon: Trash2, isDangerous: true, run: () => setDialog('delete') },
  ];

  async function remove(): Promise<void> {
    await sessions.remove(info);
    navigate({ screen: 'home' }, { replace: true });
  }

  return (
    <>
      <Menu label="Session actions" icon={Ellipsis} actions={actions} />
      {dialog === 'settings' && (
        <FormDialog
          title="Session settings"
          action="Save"
          onSubmit={(fields) =>
            change(() => session.update({ ...settingsIn(fields), goal: fields.goal?.trim() }), ['settings'])
          }
          onClose={close}
        >
          <SessionFields {...info} isSaved />
        </FormDialog>
      )}
      {dialog === 'delete' && (
        <FormDialog
          title="Delete this session?"
          action="Delete"
          isDangerous
          onSubmit={remove}
          onClose={close}
        >
          <p>
            <strong>{info.name}</strong> is removed for good, with its {plural(info.items, 'message')},
            requests and checkpoints. Its forks stay.
          </p>
        </FormDialog>
      )}
    </>
  );
}
