import { useQuery } from '@tanstack/react-query';
import type { Costs, Spend } from '@tierline/core';
import type { ReactElement } from 'react';
import { client } from '../api/client.ts';
import { useProjects, useSetup } from '../api/setup.ts';
import { hrefOf } from '../shell/route.ts';
import { Figure, Figures } from '../ui/figures.tsx';
import { formatCompact, formatCount, formatDollars, plural } from '../ui/format.ts';
import { Loaded } from '../ui/loaded.tsx';
import { Page } from '../ui/page.tsx';
import { Section } from '../ui/section.tsx';
import { InlineError } from '../ui/states.tsx';
import { useShown } from '../ui/use-shown.tsx';
import { REFRESH_MS, SessionCosts } from './session-costs.tsx';
import { cachedShareOf, LimitCell, SpendCells, SpendTable } from './spend-table.tsx';
import './costs.css';

type Purpose = keyof Costs['byPurpose'];

const PURPOSES: Readonly<Record<Purpose, string>> = {
  reply: 'Replies',
  summary: 'Summaries',
  other: 'Other calls',
};

function Totals({ costs }: { readonly costs: Costs }): ReactElement {
  const { cost, calls, unpricedCalls, inputTokens, outputTokens, cacheWriteTokens, byModel } = costs;
  const unpriced = Object.keys(byModel).filter((model) => byModel[model]?.unpricedCalls);
  return (
    <>
      <Figures>
        <Figure label="Cost" value={formatDollars(cost)} note="estimated from list prices" />
        <Figure
          label="Calls"
          value={formatCount(calls)}
          note={`to ${plural(Object.keys(byModel).length, 'model')}`}
        />
        <Figure
          label="Input tokens"
          value={formatCompact(inputTokens)}
          note={`${formatCompact(outputTokens)} output`}
        />
        <Figure
          label="Cached input"
          value={cachedShareOf(costs)}
          note={`${formatCompact(cacheWriteTokens)} tokens written`}
        />
      </Figures>
      {calls === 0 && (
        <p className="notice">No model has been called yet. Playing a transcript costs nothing.</p>
      )}
      {unpricedCalls > 0 && (
        <p className="notice" data-tone="yellow">
          The costs and the limits leave out {plural(unpricedCalls, 'call')} without a known price, to{' '}
          {unpriced.map((model) => model || 'an unnamed model').join(', ')}.
        </p>
      )}
    </>
  );
}

function Breakdown({
  by,
  rows,
}: {
  readonly by: string;
  readonly rows: [string, Spend][];
}): ReactElement | null {
  const used = rows.filter(([, { calls }]) => calls > 0).sort(([, one], [, other]) => other.cost - one.cost);
  if (used.length === 0) return null;
  return (
    <Section title={`By ${by.toLowerCase()}`}>
      <SpendTable by={by}>
        {used.map(([name, spend]) => (
          <tr key={name}>
            <th scope="row">{name || 'Unnamed'}</th>
            <SpendCells spend={spend} />
          </tr>
        ))}
      </SpendTable>
    </Section>
  );
}

function Limits(): ReactElement {
  const { steps, sessionSpending, projectSpending } = useSetup().limits;
  const dollars = (limit: number | undefined): string =>
    limit === undefined ? 'None' : formatDollars(limit);
  return (
    <Section
      title="Limits in force"
      note="For the calls that this Studio makes. A call that would pass one is refused."
    >
      <Figures>
        <Figure
          label="Spending of a session"
          value={dollars(sessionSpending)}
          note="unless it has its own, below"
        />
        <Figure
          label="Spending of a project"
          value={dollars(projectSpending)}
          note="over all of its sessions"
        />
        <Figure label="Steps of a run" value={formatCount(steps)} note="model calls for one prompt" />
      </Figures>
    </Section>
  );
}

function ProjectRow({ id, calls }: { readonly id: string; readonly calls: number }): ReactElement {
  const { limits } = useSetup();
  const { data, error } = useQuery({
    // It can have changed only when the total has.
    queryKey: ['costs', 'project', id, calls],
    queryFn: () => client.project(id).costs(),
    placeholderData: (before) => before,
  });
  return (
    <tr>
      <th scope="row">
        <a href={hrefOf({ screen: 'project', project: id })}>{id}</a>
      </th>
      <SpendCells spend={data} error={error} />
      <LimitCell spent={data?.cost} limit={limits.projectSpending} />
    </tr>
  );
}

function ProjectCosts({ calls }: { readonly calls: number }): ReactElement | null {
  const { data, error } = useProjects();
  const [shown, more] = useShown(data?.projects ?? [], 20);
  if (error) return <InlineError error={error} />;
  if (shown.length === 0) return null;
  return (
    <Section title="By project">
      <SpendTable by="Project" more={['Limit']}>
        {shown.map(({ id }) => (
          <ProjectRow key={id} id={id} calls={calls} />
        ))}
      </SpendTable>
      {more}
    </Section>
  );
}

export function CostsScreen(): ReactElement {
  const query = useQuery({ queryKey: ['costs'], queryFn: client.costs, refetchInterval: REFRESH_MS });
  return (
    <Page title="Costs and limits">
      <Loaded query={query}>
        {(costs) => (
          <div className="costs stack">
            <Totals costs={costs} />
            <Breakdown by="Model" rows={Object.entries(costs.byModel)} />
            <Breakdown
              by="Purpose"
              rows={Object.entries(costs.byPurpose).map(([purpose, spend]) => [
                PURPOSES[purpose as Purpose],
                spend,
              ])}
            />
            <Limits />
            <ProjectCosts calls={costs.calls} />
            <SessionCosts />
          </div>
        )}
      </Loaded>
    </Page>
  );
}
