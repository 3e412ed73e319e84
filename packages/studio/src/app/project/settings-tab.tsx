import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Button } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { downloadExport } from '../ui/download.ts';
import { Field } from '../ui/field.tsx';
import { Section } from '../ui/section.tsx';
import { InlineError } from '../ui/states.tsx';
import type { ProjectProps } from './queries.ts';

const DAY_MS = 86_400_000;
const FORMATS = [
  ['json', 'Export as JSON'],
  ['markdown', 'Export as Markdown'],
] as const;

interface SettingsTabProps extends ProjectProps {
  readonly maxAgeMs: number | undefined;
  readonly onChange: () => Promise<unknown>;
}

function Retention({ project, maxAgeMs, onChange }: SettingsTabProps): ReactElement {
  const [isEditing, setEditing] = useState(false);
  const days = maxAgeMs && Number((maxAgeMs / DAY_MS).toPrecision(6));
  async function save(fields: Readonly<Record<string, string>>): Promise<void> {
    await project.setRetention({ maxAgeMs: fields.days ? Number(fields.days) * DAY_MS : undefined });
    await onChange();
  }
  const note = days
    ? `A session may be deleted ${days} ${days === 1 ? 'day' : 'days'} after its last change.`
    : 'Sessions are kept for good.';
  return (
    <Section
      title="Retention"
      note={note}
      actions={<Button onClick={() => setEditing(true)}>Change retention</Button>}
    >
      {isEditing && (
        <FormDialog title="Retention" action="Save" onSubmit={save} onClose={() => setEditing(false)}>
          <Field
            label="Days to keep a session after its last change"
            hint="Leave it empty to keep them for good."
          >
            <input name="days" type="number" min={0.01} step="any" defaultValue={days} />
          </Field>
          <p className="notice" data-tone="yellow">
            Older sessions are deleted for good whenever a server's worker or your code applies the policy.
            Those with a kept checkpoint are spared.
          </p>
        </FormDialog>
      )}
    </Section>
  );
}

function Export({ project }: ProjectProps): ReactElement {
  const { mutate, isPending, variables, error } = useMutation({
    mutationFn: (format: 'json' | 'markdown') => downloadExport(project.id, project, format),
  });
  const actions = FORMATS.map(([format, label]) => (
    <Button
      key={format}
      icon={Download}
      isBusy={isPending && variables === format}
      onClick={() => mutate(format)}
    >
      {label}
    </Button>
  ));
  return (
    <Section
      title="Export"
      note="Its files, memories and sessions. JSON can be imported again; Markdown is for reading."
      actions={actions}
    >
      {error && <InlineError error={error} />}
    </Section>
  );
}

export function SettingsTab(props: SettingsTabProps): ReactElement {
  return (
    <>
      <div className="card">
        <Retention {...props} />
      </div>
      <div className="card">
        <Export {...props} />
      </div>
    </>
  );
}
