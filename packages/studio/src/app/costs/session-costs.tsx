import { useQuery } from '@tanstack/react-query';
import type { SessionInfo } from '@tierline/core';
import { useSessions } from '@tierline/react';
import { Pencil } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { client } from '../api/client.ts';
import { useSetup } from '../api/setup.ts';
import { hrefOf, sessionRoute } from '../shell/route.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { FormDialog } from '../ui/dialog.tsx';
import { Field } from '../ui/field.tsx';
import { formatCompact } from '../ui/format.ts';
import { Section } from '../ui/section.tsx';
import { ErrorState, LoadingState } from '../ui/states.tsx';
import { toastError } from '../ui/toasts.tsx';
import { LimitCell, SpendCells, SpendTable } from './spend-table.tsx';

const PAGE = 20;
export const REFRESH_MS = 10_000;

function SessionRow({
  info,
  onEdit,
}: {
  readonly info: SessionInfo;
  readonly onEdit: () => void;
}): ReactElement {
  const { id, agent, name, budget, spendingLimit, updatedAt } = info;
  const { limits } = useSetup();
  const { data, error } = useQuery({
    // A charge changes the session, so the list tells when to read again.
    queryKey: ['costs', 'session', id, agent, updatedAt],
    queryFn: () => client.session(id, { agent }).costs(),
    placeholderData: (before) => before,
  });
  return (
    <tr>
      <th scope="row">
        <a href={hrefOf(sessionRoute('inspect', info))}>{name}</a>{' '}
        {agent && <span className="badge">{agent}</span>}
      </th>
      <SpendCells spend={data} error={error} />
      <LimitCell spent={data?.cost} limit={spendingLimit ?? limits.sessionSpending} />
      <td className="number">
        <span className="budget">
          {budget === undefined ? <span className="muted">Auto</span> : formatCompact(budget)}
          <IconButton icon={Pencil} label={`Set the limits of ${name}`} onClick={onEdit} />
        </span>
      </td>
    </tr>
  );
}

interface LimitsDialogProps {
  readonly info: SessionInfo;
  readonly onSaved: () => void;
  readonly onClose: () => void;
}

function LimitsDialog({
  info: { id, agent, name, budget, spendingLimit },
  onSaved,
  onClose,
}: LimitsDialogProps): ReactElement {
  async function save(fields: Readonly<Record<string, string>>): Promise<void> {
    const number = (field: string): number | undefined => (fields[field] ? Number(fields[field]) : undefined);
    await client
      .session(id, { agent })
      .update({ spendingLimit: number('spendingLimit'), budget: number('budget') });
    onSaved();
  }
  return (
    <FormDialog title={`Limits of ${name}`} action="Save" onSubmit={save} onClose={onClose}>
      <Field label="Spending limit" hint="In US dollars, for all that the session has ever spent.">
        <input
          name="spendingLimit"
          type="number"
          min={0}
          step="any"
          defaultValue={spendingLimit}
          required={spendingLimit !== undefined}
        />
      </Field>
      <Field label="Budget" hint="The most input tokens in a request.">
        <input
          name="budget"
          type="number"
          min={1}
          defaultValue={budget}
          required={budget !== undefined}
          placeholder="From the model's window"
        />
      </Field>
      <p className="muted">
        Both are stored with the session, so they bind your app too. Once set, each can be changed but not
        removed.
      </p>
    </FormDialog>
  );
}

export function SessionCosts(): ReactElement {
  const list = useSessions({ limit: PAGE, archived: 'all', refreshMs: REFRESH_MS });
  const [edited, setEdited] = useState<SessionInfo>();
  return (
    <Section
      title="By session"
      note="The most recently changed first. A deleted session still counts in the totals."
    >
      {list.isLoading && <LoadingState />}
      {list.error && <ErrorState error={list.error} onRetry={list.reload} />}
      {!list.isLoading && !list.error && list.sessions.length === 0 && (
        <p className="muted">No sessions yet.</p>
      )}
      {list.sessions.length > 0 && (
        <SpendTable by="Session" more={['Limit', 'Budget']}>
          {list.sessions.map((info) => (
            <SessionRow
              key={JSON.stringify([info.id, info.agent])}
              info={info}
              onEdit={() => setEdited(info)}
            />
          ))}
        </SpendTable>
      )}
      {list.hasMore && (
        <Button className="show-more" onClick={() => list.loadMore().catch(toastError)}>
          Show more sessions
        </Button>
      )}
      {edited && <LimitsDialog info={edited} onSaved={list.reload} onClose={() => setEdited(undefined)} />}
    </Section>
  );
}
