import type { Spend } from '@tierline/core';
import type { ReactElement, ReactNode } from 'react';
import { formatCount, formatDollars, formatPercent, plural } from '../ui/format.ts';
import { Wide } from '../ui/section.tsx';

const FIGURES = ['Calls', 'Input', 'Cached', 'Output', 'Cost'];

export const cachedShareOf = ({ cacheReadTokens, inputTokens }: Spend): string | undefined =>
  inputTokens > 0 ? formatPercent(cacheReadTokens / inputTokens) : undefined;

interface SpendTableProps {
  /** What a row stands for. */
  readonly by: string;
  /** The headings after those of the figures. */
  readonly more?: readonly string[];
  readonly children: ReactNode;
}

export function SpendTable({ by, more = [], children }: SpendTableProps): ReactElement {
  return (
    <Wide label={`Table by ${by.toLowerCase()}`}>
      <table className="table spend-table" aria-label={`Costs by ${by.toLowerCase()}`}>
        <thead>
          <tr>
            <th>{by}</th>
            {[...FIGURES, ...more].map((heading) => (
              <th key={heading} className="number" data-column={heading}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </Wide>
  );
}

interface SpendCellsProps {
  readonly spend: Spend | undefined;
  readonly error?: Error | null;
}

export function SpendCells({ spend, error }: SpendCellsProps): ReactElement {
  if (!spend) {
    return (
      <td className="number muted" colSpan={FIGURES.length} title={error?.message}>
        {error ? 'Could not be loaded' : '…'}
      </td>
    );
  }
  const { calls, unpricedCalls, inputTokens, outputTokens, cost } = spend;
  const isUnpriced = calls > 0 && unpricedCalls === calls;
  return (
    <>
      <td className="number" data-column="Calls">
        {formatCount(calls)}
      </td>
      <td className="number" data-column="Input">
        {formatCount(inputTokens)}
      </td>
      <td className="number" data-column="Cached">
        {cachedShareOf(spend) ?? '–'}
      </td>
      <td className="number" data-column="Output">
        {formatCount(outputTokens)}
      </td>
      <td className="number">
        {isUnpriced ? 'No price' : formatDollars(cost)}
        {unpricedCalls > 0 && !isUnpriced && <small>+ {plural(unpricedCalls, 'unpriced call')}</small>}
      </td>
    </>
  );
}

interface LimitCellProps {
  readonly spent: number | undefined;
  readonly limit: number | undefined;
}

/** The engine warns from this share of a limit, by default. */
const NEAR = 0.8;

export function LimitCell({ spent, limit }: LimitCellProps): ReactElement {
  if (limit === undefined) return <td className="number muted">None</td>;
  if (spent === undefined) return <td className="number">{formatDollars(limit)}</td>;
  const share = spent >= limit ? 1 : spent / limit;
  const level = share === 1 ? 'red' : share >= NEAR ? 'yellow' : 'green';
  return (
    <td className="number limit" data-level={level}>
      {share === 1
        ? `${formatDollars(limit)}, reached`
        : `${Math.floor(share * 100)}% of ${formatDollars(limit)}`}
      <span className="limit-bar">
        <span style={{ width: `${share * 100}%` }} />
      </span>
    </td>
  );
}
