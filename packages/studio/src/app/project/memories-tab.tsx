import type { Memory } from '@tierline/core';
import { Pencil, Plus, StickyNote } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Button, IconButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Field } from '../ui/field.tsx';
import { formatTime } from '../ui/format.ts';
import { Loaded } from '../ui/loaded.tsx';
import { Section } from '../ui/section.tsx';
import { EmptyState } from '../ui/states.tsx';
import { useShown } from '../ui/use-shown.tsx';
import { type ProjectProps, useProjectQuery } from './queries.ts';
import { RemoveButton } from './remove-button.tsx';

export function MemoriesTab({ project }: ProjectProps): ReactElement {
  const { memories } = project;
  const query = useProjectQuery(project, 'memories', memories.list);
  const [shown, more] = useShown(query.data?.toReversed() ?? []);
  const [edited, setEdited] = useState<Memory | 'new'>();
  const old = edited === 'new' ? undefined : edited;
  async function save({ text = '' }: Readonly<Record<string, string>>): Promise<void> {
    await (old ? memories.revise(old.id, text) : memories.add(text));
    await query.refetch();
  }
  const actions = (
    <Button icon={Plus} onClick={() => setEdited('new')}>
      Add a memory
    </Button>
  );
  return (
    <Section
      title="Memories"
      note="Notes that any session of the project recalls when they bear on a request."
      actions={actions}
    >
      <Loaded query={query}>
        {() =>
          shown.length === 0 ? (
            <EmptyState icon={StickyNote} title="No memories yet">
              Add a decision, a preference or a fact that should outlast a session.
            </EmptyState>
          ) : (
            <ul className="entries" aria-label="Memories">
              {shown.map((memory) => (
                <li key={memory.id} className="spread">
                  <div>
                    <p className="memory-text" dir="auto">
                      {memory.text}
                    </p>
                    <small>{formatTime(memory.updatedAt)}</small>
                  </div>
                  <IconButton icon={Pencil} label="Edit this memory" onClick={() => setEdited(memory)} />
                  <RemoveButton
                    name="this memory"
                    remove={() => memories.remove(memory.id)}
                    onRemoved={query.refetch}
                  >
                    It leaves search and recall. Its text stays in the database, for the requests that quoted
                    it.
                  </RemoveButton>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {more}
      {edited && (
        <FormDialog
          title={old ? 'Edit the memory' : 'Add a memory'}
          action="Save"
          onSubmit={save}
          onClose={() => setEdited(undefined)}
        >
          <Field label="Text">
            <textarea name="text" rows={6} required defaultValue={old?.text} />
          </Field>
        </FormDialog>
      )}
    </Section>
  );
}
