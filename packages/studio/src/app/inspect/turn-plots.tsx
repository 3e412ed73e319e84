import { memo, type ReactElement } from 'react';
import { Bar, BarChart, CartesianGrid, ComposedChart, Line, ReferenceLine, XAxis, YAxis } from 'recharts';
import type { Turn } from '../../wire.ts';
import { formatCompact, formatDollars, formatPercent } from '../ui/format.ts';
import { useMedia } from '../ui/use-media.ts';
import { BUCKETS } from './buckets.ts';

/** The room left of every plot, in pixels. */
export const AXIS_WIDTH = 56;
/** A short session fills its chart from the left, rather than with a few huge bars. */
const LEAST_SLOTS = 30;
const TICK_STEPS = [5, 10, 20];
const MOST_TICKS = 13;
/** With more than these on a narrow screen, gaps and soft edges would only wash the bars' colours out. */
const MOST_NARROW_SPACED = 60;
/** How far above the largest request the budget may lie, and still be drawn. */
const BUDGET_REACH = 5;

type Slot = Pick<Turn, 'number'> & Partial<Turn>;

export const slotCount = (turns: readonly Turn[]): number => Math.max(LEAST_SLOTS, turns.length);
const peakOf = (turns: readonly Turn[], read: (turn: Turn) => number | undefined): number =>
  Math.max(0, ...turns.map((turn) => read(turn) ?? 0));

/** A budget far above the requests would flatten their bars. */
export const showsBudget = (turns: readonly Turn[]): boolean =>
  peakOf(turns, ({ budget }) => budget) <= BUDGET_REACH * peakOf(turns, ({ tokens }) => tokens);

const axis = { axisLine: false, tickLine: false, tick: { fill: 'var(--tl-muted)', fontSize: 11 } } as const;
const frame = { responsive: true, width: '100%', accessibilityLayer: false } as const;
const margin = { top: 6, right: 0, bottom: 6, left: 0 };
const grid = <CartesianGrid vertical={false} stroke="var(--tl-border)" syncWithTicks />;

interface StripProps {
  readonly title: string;
  readonly slots: Slot[];
  readonly field: 'cachedShare' | 'cost';
  readonly top: number;
  readonly gap: string;
  readonly format: (value: number) => string;
}

function Strip({ title, slots, field, top, gap, format }: StripProps): ReactElement {
  return (
    <>
      <div className="plot-title">{title}</div>
      <BarChart
        {...frame}
        barCategoryGap={gap}
        className={`strip-${field}`}
        data={slots}
        height={38}
        margin={margin}
      >
        {grid}
        <XAxis dataKey="number" hide />
        <YAxis
          {...axis}
          width={AXIS_WIDTH}
          domain={[0, top]}
          ticks={[0, top]}
          interval={0}
          tickFormatter={format}
        />
        <Bar dataKey={field} fill="currentColor" isAnimationActive={false} />
      </BarChart>
    </>
  );
}

/** Only draws. The pointer and the keys are handled above it, so choosing a turn draws nothing again. */
export const TurnPlots = memo(function TurnPlots({
  turns,
}: {
  readonly turns: readonly Turn[];
}): ReactElement {
  const first = turns[0]?.number ?? 1;
  const slots = Array.from(
    { length: slotCount(turns) },
    (_, at): Slot => turns[at] ?? { number: first + at },
  );
  const isDense = useMedia('(width < 820px)') && slots.length > MOST_NARROW_SPACED;
  const gap = isDense ? '0%' : '9%';
  const step = TICK_STEPS.find((size) => slots.length / size <= MOST_TICKS) ?? slots.length;
  const ticks = turns.map(({ number }) => number).filter((number) => number % step === 0 || number === 1);
  const simulated = turns.some((turn) => turn.simulated) ? ', simulated' : '';
  const topCost = peakOf(turns, ({ cost }) => cost);
  return (
    <div aria-hidden style={isDense ? { shapeRendering: 'crispEdges' } : undefined}>
      <ComposedChart
        {...frame}
        barCategoryGap={gap}
        data={slots}
        height={190}
        margin={{ ...margin, top: 12, bottom: 0 }}
      >
        {grid}
        <XAxis {...axis} dataKey="number" ticks={ticks} height={20} minTickGap={12} />
        <YAxis {...axis} width={AXIS_WIDTH} tickFormatter={formatCompact} allowDecimals={false} />
        {BUCKETS.map(({ key, color }) => (
          <Bar key={key} dataKey={`buckets.${key}`} stackId="tokens" fill={color} isAnimationActive={false} />
        ))}
        {showsBudget(turns) && (
          <Line
            dataKey="budget"
            type="step"
            stroke="var(--tl-red)"
            strokeDasharray="4 3"
            dot={false}
            activeDot={false}
            isAnimationActive={false}
          />
        )}
        {turns.map(
          ({ number, compaction }) =>
            compaction && (
              <ReferenceLine
                key={number}
                x={number}
                shape={({ x1, y1, y2 }) => (
                  <g className="compaction-mark" transform={`translate(${x1} ${Math.min(y1, y2)})`}>
                    <path d="M-4 -10h8l-4 7z" />
                    <line y1={-3} y2={Math.abs(y2 - y1)} />
                  </g>
                )}
                zIndex={250}
              />
            ),
        )}
      </ComposedChart>
      {turns.some(({ cachedShare }) => cachedShare !== undefined) && (
        <Strip
          title={`Cached share${simulated}`}
          slots={slots}
          gap={gap}
          field="cachedShare"
          top={1}
          format={formatPercent}
        />
      )}
      {topCost > 0 && (
        <Strip
          title={simulated ? 'Cost of the input, simulated' : 'Cost'}
          slots={slots}
          gap={gap}
          field="cost"
          top={topCost}
          format={formatDollars}
        />
      )}
    </div>
  );
});
