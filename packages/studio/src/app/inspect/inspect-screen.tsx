import { ChartColumnStacked } from 'lucide-react';
import type { ReactElement } from 'react';
import { hrefOf } from '../shell/route.ts';
import { Scroller } from '../ui/page.tsx';
import { EmptyState, ErrorState, InlineError, LoadingState } from '../ui/states.tsx';
import { Headline } from './headline.tsx';
import { Legend, TurnChart } from './turn-chart.tsx';
import { TurnDetails } from './turn-details.tsx';
import { useChosenTurn } from './use-chosen-turn.ts';
import { WindowControls } from './window-controls.tsx';
import './inspect.css';

export function InspectScreen(): ReactElement {
  const state = useChosenTurn();
  const { query, turns, total } = state;
  if (!query.data)
    return query.error ? <ErrorState error={query.error} onRetry={query.refetch} /> : <LoadingState />;
  if (turns.length === 0) {
    const other = (
      <a className="button" href={hrefOf({ screen: 'transcript' })}>
        Open a transcript or the sample
      </a>
    );
    return (
      <EmptyState icon={ChartColumnStacked} title="No requests yet" actions={other}>
        Each request that this session prepares appears here as it happens, with what went in and why.
      </EmptyState>
    );
  }
  return (
    <div className="inspect">
      <Scroller label="Inspect">
        {query.error && <InlineError error={query.error} />}
        <Headline turns={turns} total={total} />
        <section className="card chart-card" aria-label="Tokens per turn" aria-busy={query.isPlaceholderData}>
          <header>
            <h2>Tokens per turn</h2>
            <Legend turns={turns} />
            <WindowControls state={state} />
          </header>
          <TurnChart state={state} />
        </section>
        {state.isMissing && (
          <p className="notice" data-tone="yellow" role="alert">
            This session has no request with the id in the address, so another is shown.
          </p>
        )}
        <TurnDetails state={state} />
      </Scroller>
    </div>
  );
}
