import { type CSSProperties, type KeyboardEvent, type MouseEvent, type ReactElement, useState } from 'react';
import type { Turn } from '../../wire.ts';
import { formatCount } from '../ui/format.ts';
import { BUCKETS } from './buckets.ts';
import { factsOf } from './turn-facts.ts';
import { AXIS_WIDTH, showsBudget, slotCount, TurnPlots } from './turn-plots.tsx';
import { type ChosenTurn, WINDOW_TURNS } from './use-chosen-turn.ts';

export function Legend({ turns }: { readonly turns: readonly Turn[] }): ReactElement {
  return (
    <ul className="legend" aria-label="Legend">
      {BUCKETS.filter(({ key }) => turns.some(({ buckets }) => buckets[key] > 0)).map(
        ({ key, name, color }) => (
          <li key={key}>
            <i style={{ background: color }} /> {name}
          </li>
        ),
      )}
      <li>
        <i data-mark="budget" /> {showsBudget(turns) ? 'Budget' : 'Budget, far above'}
      </li>
      {turns.some(({ compaction }) => compaction) && (
        <li>
          <i data-mark="compaction" /> Compaction
        </li>
      )}
    </ul>
  );
}

function Readout({ turn, style }: { readonly turn: Turn; readonly style: CSSProperties }): ReactElement {
  const { number, buckets, compaction } = turn;
  return (
    <div className="readout" style={style}>
      <strong>Turn {formatCount(number)}</strong>
      {BUCKETS.filter(({ key }) => buckets[key] > 0)
        .toReversed()
        .map(({ key, name, color }) => (
          <div key={key} className="readout-row">
            <i style={{ background: color }} /> {name} <span>{formatCount(buckets[key])}</span>
          </div>
        ))}
      {compaction && (
        <div>
          Compacted from {formatCount(compaction.tokensBefore)} to {formatCount(compaction.tokensAfter)}
        </div>
      )}
      {factsOf(turn).map((fact) => (
        <div key={fact} className="muted">
          {fact}
        </div>
      ))}
    </div>
  );
}

/** To a keyboard and a screen reader it is a slider over all of the session's turns. */
export function TurnChart({ state }: { readonly state: ChosenTurn }): ReactElement {
  const { turns, total, number, choose } = state;
  const [hovered, setHovered] = useState<number>();
  const slots = slotCount(turns);
  const chosenAt = turns.findIndex((turn) => turn.number === number);
  const percent = (at: number): string => `${(100 * at) / slots}%`;
  const column = (at: number): CSSProperties => ({ left: percent(at), width: percent(1) });

  function slotAt({ clientX, currentTarget }: MouseEvent): number {
    const { left, width } = currentTarget.getBoundingClientRect();
    return Math.max(0, Math.floor(((clientX - left) / width) * slots));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const to = {
      ArrowLeft: number - 1,
      ArrowDown: number - 1,
      ArrowRight: number + 1,
      ArrowUp: number + 1,
      PageDown: number - WINDOW_TURNS,
      PageUp: number + WINDOW_TURNS,
      Home: 1,
      End: total,
    }[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    setHovered(undefined);
    choose(to);
  }

  const chosen = turns[chosenAt];
  const spoken = [
    `Turn ${number}`,
    ...(chosen ? factsOf(chosen) : []),
    ...(chosen?.compaction ? ['compacted'] : []),
  ];
  const pointed = hovered === undefined ? undefined : turns[hovered];
  return (
    <div className="turn-chart">
      <TurnPlots turns={turns} />
      <div
        className="turn-picker"
        style={{ left: AXIS_WIDTH }}
        role="slider"
        tabIndex={0}
        aria-label="Turn"
        aria-valuemin={1}
        aria-valuemax={total}
        aria-valuenow={number}
        aria-valuetext={spoken.join(', ')}
        onKeyDown={onKeyDown}
        onPointerMove={(event) => event.pointerType === 'mouse' && setHovered(slotAt(event))}
        onPointerLeave={() => setHovered(undefined)}
        onClick={(event) => choose(turns[slotAt(event)]?.number ?? number)}
      >
        {chosen && <div className="turn-column" data-chosen style={column(chosenAt)} />}
        {pointed && hovered !== undefined && (
          <>
            <div className="turn-column" style={column(hovered)} />
            <Readout
              turn={pointed}
              style={
                hovered < slots / 2 ? { left: percent(hovered + 1) } : { right: percent(slots - hovered) }
              }
            />
          </>
        )}
      </div>
    </div>
  );
}
