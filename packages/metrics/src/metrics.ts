import { type Tierline, TierlineError } from '@tierline/core';
import { type Metric, type OpenMetricsContentType, Registry } from 'prom-client';
import { checkpointMetrics, compactionMetrics, contextMetrics, costMetrics } from './engine-metrics.ts';
import { Instruments } from './instruments.ts';
import { type FinishedJob, jobMetrics } from './job-metrics.ts';
import { type AnsweredRequest, requestMetrics } from './request-metrics.ts';

type AnyRegistry = Registry | Registry<OpenMetricsContentType>;

export interface MetricsOptions {
  /** The host's prom-client registry. Default: a new one, which holds only these metrics. */
  readonly registry?: AnyRegistry | undefined;
}

export interface Metrics {
  /** Counts what a Tierline does, once however often it is observed. Gives the function that stops that. */
  observe(tierline: Pick<Tierline, 'on'>): () => void;
  observeRequest(request: AnsweredRequest): void;
  observeJob(job: FinishedJob): void;
  /** The whole registry, as the body of a scrape. */
  text(): Promise<string>;
  readonly contentType: string;
}

/** All or none, so that a clash leaves the host's registry as it was. */
function registerAll(own: Registry, host: AnyRegistry): void {
  if (typeof host?.registerMetric !== 'function') {
    throw new TierlineError('invalid_option', 'The option "registry" is not a prom-client registry.', {
      fix: 'Pass a Registry, or leave it out.',
      facts: { path: 'registry' },
    });
  }
  const names = own.getMetricsAsArray().map(({ name }) => name);
  const taken = names.find((name) => host.getSingleMetric(name));
  if (taken) {
    throw new TierlineError('invalid_option', `The registry already has a metric named ${taken}.`, {
      fix: 'Call createMetrics once for a registry, and observe every Tierline with the result.',
      facts: { path: 'registry', metric: taken },
    });
  }
  for (const name of names) host.registerMetric(own.getSingleMetric(name) as Metric);
}

export function createMetrics({ registry }: MetricsOptions = {}): Metrics {
  const own = new Registry();
  const make = new Instruments(own);
  const subscribers = [contextMetrics, compactionMetrics, checkpointMetrics, costMetrics].map((define) =>
    define(make),
  );
  const observeRequest = requestMetrics(make);
  const observeJob = jobMetrics(make);
  if (registry !== undefined) registerAll(own, registry);
  const scraped = registry ?? own;
  const observed = new WeakMap<object, { readonly stops: (() => void)[]; readonly holders: Set<object> }>();

  return {
    observe(tierline) {
      const entry = observed.get(tierline) ?? {
        stops: subscribers.flatMap((subscribe) => subscribe(tierline)),
        holders: new Set(),
      };
      const release = (): void => {
        if (!entry.holders.delete(release) || entry.holders.size > 0) return;
        observed.delete(tierline);
        for (const stop of entry.stops) stop();
      };
      entry.holders.add(release);
      observed.set(tierline, entry);
      return release;
    },
    observeRequest,
    observeJob,
    text: () => scraped.metrics(),
    contentType: scraped.contentType,
  };
}
