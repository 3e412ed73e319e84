import { atLeast, type Figure, figure } from '../../figures.ts';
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

export function leads(name: string, ours: TurnTimes, theirs: TurnTimes, target: number): Figure[] {
  return [
    figure(name, theirs.medianMs / ours.medianMs, 'ratio', atLeast(target)),
    figure('The same by the mean, with compactions', theirs.meanMs / ours.meanMs, 'ratio'),
  ];
}

export function timePoints(all: Readonly<Record<string, TurnTimes>>): Bar[] {
  return Object.entries(all).map(([name, { medianMs }]) => ({ name, value: medianMs }));
}
