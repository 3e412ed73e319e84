import type { Charge, Compaction, Pack, Tierline } from '@tierline/core';
import { type Instruments, PERCENT_BUCKETS, WORK_SECONDS_BUCKETS } from './instruments.ts';

/** Subscribes to a Tierline, and gives the functions that unsubscribe. */
export type Subscriber = (tierline: Pick<Tierline, 'on'>) => (() => void)[];

export function contextMetrics(make: Instruments): Subscriber {
  const total = make.counter('context_tokens_total', 'Estimated input tokens of prepared requests.');
  const usage = make.histogram(
    'context_usage_percent',
    'The share of its budget that a prepared request takes.',
    PERCENT_BUCKETS,
  );
  const count = ({ tokens, budget }: Pack): void => {
    total.inc(tokens);
    usage.observe((100 * tokens) / budget);
  };
  return (tierline) => [tierline.on('pack', ({ pack }) => count(pack))];
}

export function compactionMetrics(make: Instruments): Subscriber {
  const methods = ['rules', 'model'];
  const total = make.counter('compaction_count', 'Compactions committed.', {
    trigger: ['threshold', 'budget', 'manual', 'task'],
    method: methods,
  });
  const latency = make.histogram(
    'compaction_latency_seconds',
    "How long a compaction took, with the summarizer's time.",
    WORK_SECONDS_BUCKETS,
    { method: methods },
  );
  const reduction = make.histogram(
    'compaction_reduction_percent',
    'By how much a compaction shrank the prompt.',
    PERCENT_BUCKETS,
  );
  const fallbacks = make.counter(
    'tierline_summary_fallbacks_total',
    'Times that the summarizer failed or came too late.',
  );
  const count = ({ trigger, method, durationMs, tokensBefore, tokensAfter }: Compaction): void => {
    total.inc({ trigger, method });
    latency.observe({ method }, durationMs / 1000);
    reduction.observe(tokensBefore > tokensAfter ? 100 * (1 - tokensAfter / tokensBefore) : 0);
  };
  return (tierline) => [
    tierline.on('compaction', (event) => {
      if (event.phase === 'done') count(event.compaction);
      if (event.phase === 'fallback') fallbacks.inc();
    }),
  ];
}

export function checkpointMetrics(make: Instruments): Subscriber {
  const made = make.counter('checkpoint_count', 'Checkpoints made.', {
    reason: ['manual', 'flash-save', 'code', 'compaction', 'restore'],
  });
  const restored = make.counter('checkpoint_recovery_success', 'Checkpoints restored.');
  return (tierline) => [
    tierline.on('checkpoint', ({ checkpoint: { reason } }) => made.inc({ reason })),
    tierline.on('restored', () => restored.inc()),
  ];
}

/** No label names the model: requests choose that name, so it has no bound. */
export function costMetrics(make: Instruments): Subscriber {
  const purposes = ['reply', 'summary', 'other'];
  const tokens = make.counter(
    'tierline_model_tokens_total',
    'Tokens of model calls. Input includes what was read from or written to the cache.',
    { kind: ['input', 'output', 'cache_read', 'cache_write'] },
  );
  const cacheShare = make.histogram(
    'tierline_cache_share_percent',
    "The share of a reply's input that the provider read from its cache.",
    PERCENT_BUCKETS,
  );
  const dollars = make.counter('tierline_cost_dollars_total', 'The cost of model calls, in US dollars.', {
    purpose: purposes,
  });
  const unpriced = make.counter('tierline_unpriced_calls_total', 'Calls to a model with no known price.');
  const count = ({ usage, purpose, cost, estimated }: Charge): void => {
    tokens.inc({ kind: 'input' }, usage.inputTokens);
    tokens.inc({ kind: 'output' }, usage.outputTokens);
    tokens.inc({ kind: 'cache_read' }, usage.cacheReadTokens);
    tokens.inc({ kind: 'cache_write' }, usage.cacheWriteTokens);
    // An estimate knows nothing of the cache.
    if (purpose === 'reply' && !estimated && usage.inputTokens > 0)
      cacheShare.observe((100 * usage.cacheReadTokens) / usage.inputTokens);
    if (cost === undefined) unpriced.inc();
    else dollars.inc({ purpose }, cost);
  };
  return (tierline) => [tierline.on('charge', ({ charge }) => count(charge))];
}
