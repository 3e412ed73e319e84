import { FolderOpen, Plus } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { ProjectList } from '../../wire.ts';
import { client } from '../api/client.ts';
import { useProjects } from '../api/setup.ts';
import { hrefOf, navigate } from '../shell/route.ts';
import { Button } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Field } from '../ui/field.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { Page } from '../ui/page.tsx';
import { EmptyState } from '../ui/states.tsx';
import { useShown } from '../ui/use-shown.tsx';
import './project.css';

function Projects({ projects }: ProjectList): ReactElement {
  const [shown, more] = useShown(projects);
  if (projects.length === 0) {
    return (
      <EmptyState icon={FolderOpen} title="No projects yet">
        A project holds the files, memories, artifacts and saved tools that its sessions share.
      </EmptyState>
    );
  }
  return (
    <>
      <ul className="project-list" aria-label="Projects">
        {shown.map(({ id }) => (
          <li key={id}>
            <a className="card" href={hrefOf({ screen: 'project', project: id })}>
              <FolderOpen size={16} aria-hidden />
              <span className="truncate">{id}</span>
            </a>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

export function ProjectsScreen(): ReactElement {
  const query = useProjects();
  const [isCreating, setCreating] = useState(false);
  async function create({ name = '' }: Readonly<Record<string, string>>): Promise<void> {
    const { id } = await client.project(name.trim()).create();
    await query.refetch();
    navigate({ screen: 'project', project: id, tab: 'files' });
  }
  const actions = (
    <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
      New project
    </Button>
  );
  return (
    <Page title="Projects" actions={actions}>
      <Loaded query={query}>{(list) => <Projects {...list} />}</Loaded>
      {isCreating && (
        <FormDialog title="New project" action="Create" onSubmit={create} onClose={() => setCreating(false)}>
          <Field label="Name" hint="It is the id that your code passes as project, and cannot be changed.">
            <input
              name="name"
              required
              pattern=".*[^\s.].*"
              title="A name needs more than spaces and dots."
              autoComplete="off"
            />
          </Field>
        </FormDialog>
      )}
    </Page>
  );
}
