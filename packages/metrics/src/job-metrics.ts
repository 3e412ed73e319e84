import type { QueuedJob } from '@tierline/core';
import { type Instruments, WORK_SECONDS_BUCKETS } from './instruments.ts';

/** One attempt at a job. */
export interface FinishedJob {
  readonly kind: QueuedJob['kind'];
  readonly outcome: 'done' | 'failed';
  readonly seconds: number;
}

export function jobMetrics(make: Instruments): (job: FinishedJob) => void {
  const kinds = ['compaction', 'embedding', 'retention'];
  const total = make.counter('tierline_jobs_total', 'Attempts at background jobs.', {
    kind: kinds,
    outcome: ['done', 'failed'],
  });
  const duration = make.histogram(
    'tierline_job_duration_seconds',
    'How long an attempt at a background job took.',
    WORK_SECONDS_BUCKETS,
    { kind: kinds },
  );
  return ({ kind, outcome, seconds }) => {
    total.inc({ kind, outcome });
    duration.observe({ kind }, seconds);
  };
}
