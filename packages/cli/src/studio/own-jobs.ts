import type { Logger, Store, Tierline } from '@tierline/core';
import type { ServerOptions } from '@tierline/server';

/**
 * An engine with an embedder embeds every session that it so much as reads, and a host's may have another model's
 * vectors. With this store and queue, it works only on those that it has written to.
 */
export function ownJobsOnly(
  store: Store,
  engine: () => Tierline,
  logger: Logger,
): Pick<ServerOptions, 'store' | 'queue'> {
  const written = new Set<string>();
  return {
    store: {
      ...store,
      commit(ref, commit) {
        written.add(ref.key);
        return store.commit(ref, commit);
      },
    },
    queue: {
      async enqueue(job) {
        if (!('key' in job && written.has(job.key))) return;
        engine()
          .runJob(job)
          .catch((error: unknown) => logger.warn({ kind: job.kind, code: Object(error).code }, 'job failed'));
      },
    },
  };
}
