import type { SessionInfo } from '@tierline/core';
import { type ReactElement, useId } from 'react';
import { useProjects } from '../api/setup.ts';
import { Field } from '../ui/field.tsx';

type Settings = Partial<Pick<SessionInfo, 'name' | 'goal' | 'project' | 'budget'>>;

/** A field that is left empty is left out. */
export function settingsIn(fields: Readonly<Record<string, string>>): Settings {
  const text = (name: string): string | undefined => fields[name]?.trim() || undefined;
  return {
    name: text('name'),
    goal: text('goal'),
    project: text('project'),
    budget: fields.budget ? Number(fields.budget) : undefined,
  };
}

/** With `isSaved`, what a session cannot go without again is required. */
export function SessionFields({
  name,
  goal,
  project,
  budget,
  isSaved = false,
}: Settings & { readonly isSaved?: boolean }): ReactElement {
  const listId = useId();
  const { data } = useProjects();
  return (
    <>
      <Field label="Name">
        <input name="name" defaultValue={name} required autoComplete="off" />
      </Field>
      <Field label="Goal" hint="Messages that bear on it stay in the prompt longer.">
        <input name="goal" defaultValue={goal} autoComplete="off" />
      </Field>
      <Field label="Project" hint="Its sessions share files, memories, artifacts and saved tools.">
        <input
          name="project"
          defaultValue={project}
          required={isSaved && project !== undefined}
          list={listId}
          autoComplete="off"
        />
      </Field>
      <datalist id={listId}>
        {data?.projects.map(({ id }) => (
          <option key={id} value={id} />
        ))}
      </datalist>
      <Field label="Budget" hint="The most input tokens in a request.">
        <input
          name="budget"
          type="number"
          min={1}
          defaultValue={budget}
          required={isSaved && budget !== undefined}
          placeholder="From the model's window"
        />
      </Field>
    </>
  );
}
