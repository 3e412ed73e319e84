import { describeCause, TierlineError } from './errors.ts';
import type { JsonLimits } from './json/snapshot.ts';
import { invalidOption } from './option-checks.ts';
import type { CompactionOptions, EngineOptions, SpendingOptions, TierlineOptions } from './options.ts';
import { DEFAULT_PROFILES, type ProfileName, type Profiles } from './packing/profile.ts';
import type { ModelCatalog } from './ports/catalog.ts';
import type { Tokenizer } from './ports/tokenizer.ts';
import type { Scoring } from './scoring/score.ts';
import { DEFAULT_MARGIN } from './tokens/meter.ts';
import { o200kTokenizer } from './tokens/o200k.ts';

const MIB = 1024 * 1024;
const DAY_MS = 86_400_000;

/** `EngineOptions` with every default filled in. */
export interface Config {
  readonly scoring: Scoring;
  readonly compaction: Required<CompactionOptions>;
  readonly limits: JsonLimits & { readonly cacheBytes: number; readonly importBytes: number };
  readonly checkpoints: { readonly max: number; readonly maxAgeMs: number; readonly automatic: boolean };
  readonly margin: number;
  readonly models: ModelCatalog | undefined;
  readonly profiles: Profiles;
  readonly spending: SpendingOptions & { readonly warnAt: number };
  readonly lookupTimeoutMs: number;
  readonly tokenizer: Tokenizer;
  readonly now: () => number;
}

function withDefaults<Values extends object>(defaults: Values, given: object = {}): Values {
  const defined = Object.entries(given).filter(([, value]) => value !== undefined);
  return { ...defaults, ...Object.fromEntries(defined) };
}

/** A count that is no number would switch the budget off. */
function checked(tokenizer: Tokenizer): Tokenizer {
  const fix = 'Its count must give a number for any string, at once.';
  return {
    name: tokenizer.name,
    count(text: string): number {
      let count: number;
      try {
        count = tokenizer.count(text);
      } catch (cause) {
        throw new TierlineError('invalid_option', `The tokenizer threw: ${describeCause(cause)}.`, {
          fix,
          facts: { path: 'tokenizer' },
          cause,
        });
      }
      if (Number.isFinite(count) && count >= 0) return Math.ceil(count);
      throw invalidOption('tokenizer', `gave ${String(count)} as a count`, fix);
    },
  };
}

export function resolveConfig(
  options: EngineOptions & Pick<TierlineOptions, 'spending' | 'lookupTimeoutMs' | 'checkpoints'>,
): Config {
  const profiles = Object.entries(DEFAULT_PROFILES).map(([name, settings]) => [
    name,
    withDefaults(settings, options.profiles?.[name as ProfileName]),
  ]);
  const scoring = {
    ...withDefaults(
      { halfLifeTurns: 16, accessBoost: 0.15, relevance: 0.6, affinity: 0.4, hot: 0.8, warm: 0.4 },
      options.scoring,
    ),
    weights: withDefaults({ system: 1, user: 1, assistant: 0.85, tool: 0.7 }, options.scoring?.weights),
  };
  const compaction = withDefaults(
    {
      trigger: 0.8,
      target: 0.4,
      keepMessages: 10,
      keepOpener: true,
      summaryTokens: 2000,
      cooldownMs: 30_000,
      timeoutMs: 120_000,
      flashSave: false,
    },
    options.compaction,
  );
  if (scoring.warm > scoring.hot) throw invalidOption('scoring.warm', 'must not be above scoring.hot');
  if (compaction.target >= compaction.trigger) {
    throw invalidOption('compaction.target', 'must be below compaction.trigger');
  }
  return {
    scoring,
    compaction,
    limits: withDefaults(
      { itemBytes: 32 * MIB, nesting: 256, cacheBytes: 16 * MIB, importBytes: 1024 * MIB },
      options.limits,
    ),
    checkpoints: withDefaults({ max: 50, maxAgeMs: 30 * DAY_MS, automatic: true }, options.checkpoints),
    margin: options.margin ?? DEFAULT_MARGIN,
    models: options.models,
    profiles: Object.fromEntries(profiles),
    spending: withDefaults({ warnAt: 0.8 }, options.spending),
    lookupTimeoutMs: options.lookupTimeoutMs ?? 5000,
    tokenizer: options.tokenizer ? checked(options.tokenizer) : o200kTokenizer,
    now: options.now ?? ((): number => Date.now()),
  };
}
