import { useCompaction, useContextStats } from '@tierline/react';
import type { ReactElement } from 'react';
import type { Turn } from '../../wire.ts';
import { Figure, Figures } from '../ui/figures.tsx';
import { formatCompact, formatCount, formatDollars, formatPercent, plural } from '../ui/format.ts';

const sum = <Value,>(values: readonly Value[], read: (value: Value) => number): number =>
  values.reduce((total, value) => total + read(value), 0);

interface HeadlineProps {
  /** Those in the chart. */
  readonly turns: readonly Turn[];
  readonly total: number;
}

const scopeOf = ({ turns, total }: HeadlineProps): string => (turns.length < total ? ', turns shown' : '');

/** Nothing was billed for a transcript, so its figures are sums over the turns that are loaded. */
function Simulated(props: HeadlineProps): ReactElement {
  const turns = props.turns.filter(({ simulated }) => simulated);
  const cached = sum(turns, ({ tokens, cachedShare = 0 }) => tokens * cachedShare);
  const isPriced = turns.some(({ cost }) => cost !== undefined);
  const note = `simulated${scopeOf(props)}`;
  return (
    <>
      <Figure
        label="Cached input"
        value={formatPercent(cached / (sum(turns, ({ tokens }) => tokens) || 1))}
        note={note}
      />
      <Figure
        label="Cost of input"
        value={isPriced ? formatDollars(sum(turns, ({ cost = 0 }) => cost)) : undefined}
        note={isPriced ? note : 'no known price'}
      />
    </>
  );
}

function Billed(): ReactElement {
  const { costs, cachedShare } = useContextStats();
  const { calls = 0, unpricedCalls = 0, inputTokens = 0, cost = 0 } = costs ?? {};
  const counted = unpricedCalls > 0 ? `${plural(unpricedCalls, 'call')} not priced` : plural(calls, 'call');
  return (
    <>
      <Figure
        label="Cached input"
        value={cachedShare === undefined ? undefined : formatPercent(cachedShare)}
        note={costs && (calls > 0 ? `of ${formatCompact(inputTokens)} tokens` : 'no reply recorded')}
      />
      <Figure
        label="Cost"
        value={calls > unpricedCalls ? formatDollars(cost) : undefined}
        note={costs && counted}
      />
    </>
  );
}

export function Headline(props: HeadlineProps): ReactElement {
  const { turns, total } = props;
  const { info } = useContextStats();
  const { compactions, isLoading, error } = useCompaction();
  const largest = turns.reduce((most, turn) => (turn.tokens > most.tokens ? turn : most));
  const before = sum(compactions, ({ tokensBefore }) => tokensBefore);
  const freed = before - sum(compactions, ({ tokensAfter }) => tokensAfter);
  return (
    <Figures>
      <Figure label="Turns" value={formatCount(total)} note={info && plural(info.items, 'message')} />
      <Figure label="Whole history" value={info && formatCompact(info.tokens)} note="tokens in the log" />
      <Figure
        label="Largest request"
        value={formatCompact(largest.tokens)}
        note={`of ${formatCompact(largest.budget)}${scopeOf(props) || ' allowed'}`}
      />
      <Figure
        label="Compactions"
        value={isLoading || error ? undefined : formatCount(compactions.length)}
        note={freed > 0 && `${formatPercent(freed / before)} smaller on average`}
      />
      {turns.some(({ simulated }) => simulated) ? <Simulated {...props} /> : <Billed />}
    </Figures>
  );
}
