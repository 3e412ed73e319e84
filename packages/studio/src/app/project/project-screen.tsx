import { TierlineClientError } from '@tierline/client';
import { entriesOfDrop } from '@tierline/files/browser';
import { SessionPicker } from '@tierline/react';
import { Plus, SearchX } from 'lucide-react';
import { type ReactElement, useCallback, useMemo, useState } from 'react';
import { client } from '../api/client.ts';
import { useFirstScreen } from '../api/setup.ts';
import { NewSessionDialog } from '../shell/new-session-dialog.tsx';
import { hrefOf, navigate, sessionRoute, useRoute } from '../shell/route.ts';
import { Button } from '../ui/button.tsx';
import { useDropTarget } from '../ui/drop-overlay.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { Page } from '../ui/page.tsx';
import { Section } from '../ui/section.tsx';
import { EmptyState } from '../ui/states.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { FilesTab } from './files-tab.tsx';
import { MemoriesTab } from './memories-tab.tsx';
import { ProjectsScreen } from './projects-screen.tsx';
import { type ProjectProps, useProjectQuery } from './queries.ts';
import { SettingsTab } from './settings-tab.tsx';
import { ToolsTab } from './tools-tab.tsx';
import { useUpload } from './use-upload.ts';
import './project.css';

const TABS = {
  sessions: 'Sessions',
  files: 'Files',
  memories: 'Memories',
  tools: 'Saved tools',
  settings: 'Settings',
} as const;
type Tab = keyof typeof TABS;
const NAMES = Object.keys(TABS) as Tab[];

function Project({ project }: ProjectProps): ReactElement {
  const { id } = project;
  const route = useRoute();
  const tab = NAMES.find((name) => name === route.tab) ?? 'sessions';
  const screen = useFirstScreen();
  const info = useProjectQuery(project, 'info', project.info);
  const [isCreating, setCreating] = useState(false);
  const upload = useUpload(project);
  const { add } = upload;
  const onDrop = useCallback(
    (transfer: DataTransfer) => {
      add(entriesOfDrop(transfer));
      navigate({ screen: 'project', project: id, tab: 'files' });
    },
    [add, id],
  );
  useDropTarget({ label: `Drop files or folders to add them to ${id}`, onDrop });

  if (TierlineClientError.is(info.error, 'not_found')) {
    const all = (
      <a className="button" href={hrefOf({ screen: 'projects' })}>
        All projects
      </a>
    );
    return (
      <Page title={id}>
        <EmptyState icon={SearchX} title="No such project" actions={all} />
      </Page>
    );
  }
  const tabs = NAMES.map((name) => ({
    label: TABS[name],
    route: { ...route, tab: name },
    isCurrent: name === tab,
  }));
  const actions = (
    <Button icon={Plus} onClick={() => setCreating(true)}>
      New session
    </Button>
  );
  return (
    <Page title={id} actions={actions} tabs={<Tabs label="Project" tabs={tabs} />}>
      {tab === 'sessions' && (
        <Section title="Sessions" note="They share the project's files, memories, artifacts and saved tools.">
          <SessionPicker
            className="card"
            project={id}
            onSelect={(chosen) => navigate(sessionRoute(screen, chosen))}
          />
        </Section>
      )}
      {tab === 'files' && <FilesTab project={project} upload={upload} />}
      {tab === 'memories' && <MemoriesTab project={project} />}
      {tab === 'tools' && <ToolsTab project={project} />}
      {tab === 'settings' && (
        <Loaded query={info}>
          {({ retention }) => (
            <SettingsTab project={project} maxAgeMs={retention.maxAgeMs} onChange={info.refetch} />
          )}
        </Loaded>
      )}
      {isCreating && <NewSessionDialog project={id} onClose={() => setCreating(false)} />}
    </Page>
  );
}

export function ProjectScreen(): ReactElement {
  const { project: id } = useRoute();
  const project = useMemo(() => (id ? client.project(id) : undefined), [id]);
  return project ? <Project key={id} project={project} /> : <ProjectsScreen />;
}
