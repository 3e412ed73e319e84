import type { FigureGroup } from '../figures.ts';
import type { Plot } from './plots.ts';

export interface Settings {
  readonly dataFolder: string | undefined;
  /** The most items that a session grows to. */
  readonly largest: number;
}

export interface Result extends FigureGroup {
  readonly plot?: Plot;
}

export type Race = (settings: Settings) => AsyncIterable<Result>;
