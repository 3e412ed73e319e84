import type { Bucket, Status } from '@tierline/core';
import type { ReactElement } from 'react';
import { BUCKET_NAMES, figure, percentOf } from './format.ts';

const BUCKETS = Object.keys(BUCKET_NAMES) as Bucket[];

/** Where a request's tokens go, as shares of its budget. */
export function Buckets({
  of,
}: {
  readonly of: Pick<Status, 'buckets' | 'tokens' | 'budget'>;
}): ReactElement {
  const { buckets, tokens, budget } = of;
  const row = (key: string, name: string, value: number): ReactElement => (
    <tr key={key} data-bucket={key}>
      <th scope="row">{name}</th>
      <td>{figure(value)}</td>
      <td>{percentOf(value, budget)}</td>
    </tr>
  );
  return (
    <div className="tl-buckets">
      <div className="tl-stack" aria-hidden="true">
        {BUCKETS.filter((bucket) => buckets[bucket] > 0).map((bucket) => (
          <span key={bucket} data-bucket={bucket} style={{ width: `${(100 * buckets[bucket]) / budget}%` }} />
        ))}
      </div>
      <table className="tl-table" aria-label="Tokens by bucket">
        <thead>
          <tr>
            <th scope="col">Bucket</th>
            <th scope="col">Tokens</th>
            <th scope="col">Budget</th>
          </tr>
        </thead>
        <tbody>
          {BUCKETS.map((bucket) => row(bucket, BUCKET_NAMES[bucket], buckets[bucket]))}
          {row('free', tokens > budget ? 'Over budget' : 'Free', Math.abs(budget - tokens))}
        </tbody>
      </table>
    </div>
  );
}
