import { type Figure, figure } from '../../figures.ts';
import type { Bar } from '../plots.ts';
import type { TurnTimes } from '../turns.ts';

export function timeFigures(name: string, times: TurnTimes): Figure[] {
  return [
    figure(`${name}: median`, times.medianMs, 'ms'),
    figure(`${name}: mean`, times.meanMs, 'ms'),
    figure(`${name}: slowest`, times.slowestMs, 'ms'),
    figure(`${name}: messages sent`, times.meanSent, 'count'),
  ];
}

export function timePoints(all: Readonly<Record<string, TurnTimes>>): Bar[] {
  return Object.entries(all).map(([name, { medianMs }]) => ({ name, value: medianMs }));
}
