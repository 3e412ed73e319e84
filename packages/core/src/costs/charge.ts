import type { Usage } from '../ports/format.ts';

export type ChargePurpose = 'reply' | 'summary' | 'other';

/** What `session.charge` takes: a model call that the log does not see. */
export interface NewCharge {
  readonly model: string;
  readonly usage: Usage;
  /** In US dollars. Default: from the catalogue's prices. */
  readonly cost?: number | undefined;
  /** The usage is not the provider's own. */
  readonly estimated?: boolean | undefined;
}

/** One model call. */
export interface Charge {
  readonly at: Date;
  /** Empty when neither request nor reply named one. */
  readonly model: string;
  readonly purpose: ChargePurpose;
  /** The request, for a reply. */
  readonly packId: string | undefined;
  readonly usage: Usage;
  /** The provider reported no usage, or not all of it, so Tierline's own counts stand in. */
  readonly estimated: boolean;
  /** In US dollars. Undefined when the model has no known price. */
  readonly cost: number | undefined;
}

export interface Spend {
  readonly calls: number;
  /** Calls to a model with no known price. Their tokens count, and their cost does not. */
  readonly unpricedCalls: number;
  /** Cached tokens included. */
  readonly inputTokens: number;
  readonly outputTokens: number;
  readonly cacheReadTokens: number;
  readonly cacheWriteTokens: number;
  /** In US dollars. */
  readonly cost: number;
}

export interface Costs extends Spend {
  readonly byModel: Readonly<Record<string, Spend>>;
  readonly byPurpose: Readonly<Record<ChargePurpose, Spend>>;
}

/** What one model has cost for one purpose. */
export type Total = readonly [model: string, purpose: ChargePurpose, amounts: readonly number[]];
