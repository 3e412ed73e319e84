export type { FinishedJob } from './job-metrics.ts';
export { createMetrics, type Metrics, type MetricsOptions } from './metrics.ts';
export type { AnsweredRequest } from './request-metrics.ts';
