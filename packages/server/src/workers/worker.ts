import { type JobQueue, type Logger, type QueuedJob, type Tierline, TierlineError } from '@tierline/core';
import type { Metrics } from '@tierline/metrics';
import { checkWholeNumbers } from './check-numbers.ts';
import { jsonLogger } from './json-logger.ts';

export interface JobWorkerOptions {
  /** On the servers' store, with their summarizer, embedder and other options. */
  readonly tierline: Pick<Tierline, 'runJob' | 'applyRetention'>;
  readonly queue: JobQueue;
  /** Default: JSON lines on standard output. */
  readonly logger?: Logger | undefined;
  /** Counts the jobs. To count what they do as well, have it observe `tierline`. */
  readonly metrics?: Pick<Metrics, 'observeJob'> | undefined;
  /** How many jobs run at once. Default 4. */
  readonly concurrency?: number | undefined;
  /** How often retention runs, up to a day. Default 60. With `false`, this worker does not schedule it. */
  readonly retentionMinutes?: number | false | undefined;
}

export interface JobWorker {
  /** Resolves once it takes jobs. Throws `closed` after `stop`. */
  start(): Promise<void>;
  /** Closes the queue, which waits a little for running jobs. Close the Tierline afterwards, to abandon the rest. */
  stop(): Promise<void>;
}

const MOST_CONCURRENCY = 1000;
const MINUTES_A_DAY = 1440;

/** Without the message, in which a model's or a database's error may quote a conversation. */
function describeFailure(error: unknown): Record<string, unknown> {
  const isOurs = TierlineError.is(error);
  const { name, code, status } = ((isOurs ? error.cause : error) ?? {}) as Record<string, unknown>;
  return { code: isOurs ? error.code : 'unexpected', cause: { name, code, status } };
}

/** Runs a queue's compaction, embedding and retention jobs. */
export function createWorker(options: JobWorkerOptions): JobWorker {
  const { tierline, queue, logger = jsonLogger(), metrics, concurrency = 4, retentionMinutes = 60 } = options;
  if (typeof tierline?.runJob !== 'function' || typeof queue?.work !== 'function') {
    throw new TierlineError('invalid_option', 'A worker needs the options tierline and queue.', {
      fix: 'Give it the results of createTierline, and of postgresQueue or inProcessQueue.',
    });
  }
  checkWholeNumbers({ concurrency }, 1, MOST_CONCURRENCY);
  if (retentionMinutes !== false) checkWholeNumbers({ retentionMinutes }, 1, MINUTES_A_DAY);
  let starting: Promise<void> | undefined;
  let stopping: Promise<void> | undefined;

  async function perform(job: QueuedJob): Promise<void> {
    if (job.kind !== 'retention') return tierline.runJob({ kind: job.kind, key: job.key });
    const { deleted, spared } = await tierline.applyRetention();
    logger.info({ deleted: deleted.length, spared: spared.length }, 'retention applied');
  }

  async function run(job: QueuedJob): Promise<void> {
    const startedAt = performance.now();
    const finish = (outcome: 'done' | 'failed'): Record<string, unknown> => {
      const durationMs = performance.now() - startedAt;
      metrics?.observeJob({ kind: job.kind, outcome, seconds: durationMs / 1000 });
      return { ...job, durationMs: Math.round(durationMs) };
    };
    try {
      await perform(job);
    } catch (error) {
      logger.error({ ...finish('failed'), ...describeFailure(error) }, 'job failed');
      throw error;
    }
    // Every turn brings an embedding job.
    logger[job.kind === 'embedding' ? 'debug' : 'info'](finish('done'), 'job done');
  }

  async function start(): Promise<void> {
    if (retentionMinutes !== false) await queue.scheduleRetention(retentionMinutes);
    await queue.work(run, { concurrency });
    logger.info({ concurrency, retentionMinutes }, 'worker started');
  }

  async function stop(): Promise<void> {
    await Promise.allSettled([starting]);
    await queue.close();
    logger.info({}, 'worker stopped');
  }

  return {
    async start() {
      if (stopping) {
        throw new TierlineError('closed', 'This worker has been stopped.', {
          fix: 'Create a new one, with a new queue.',
        });
      }
      starting ??= start().catch((error: unknown) => {
        starting = undefined;
        throw error;
      });
      return starting;
    },

    stop() {
      stopping ??= stop();
      return stopping;
    },
  };
}
