/** Background work for one session or project. It holds nothing but a random key, and running it twice does no harm. */
export interface Job {
  readonly kind: 'compaction' | 'embedding';
  readonly key: string;
}

/** What a queue carries: the engine's jobs, and the periodic run of retention. */
export type QueuedJob = Job | { readonly kind: 'retention' };

/** Carries jobs from servers to workers, at least once each. */
export interface JobQueue {
  /** A job that is already waiting need not be added again. */
  enqueue(job: QueuedJob): Promise<void>;
  /** Has `retention` queued at about this interval, once for all workers together. */
  scheduleRetention(everyMinutes: number): Promise<void>;
  /** Starts taking jobs. One whose `run` rejects, or whose worker dies, is tried again later. */
  work(run: (job: QueuedJob) => Promise<void>, options: { readonly concurrency: number }): Promise<void>;
  /** Stops taking jobs, and waits a little for those that are running. Safe to call twice. */
  close(): Promise<void>;
}
