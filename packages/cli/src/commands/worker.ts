import { createTierline } from '@tierline/core';
import type { Command } from 'commander';
import { hasKeys, withKeys } from '../database/keys.ts';
import { DB_VARIABLE, isPostgres, nameOf } from '../database/location.ts';
import { parsePort } from '../service/address.ts';
import { openBackend } from '../service/backend.ts';
import { loadConfig } from '../service/config-file.ts';
import { runService } from '../service/lifetime.ts';
import { addServiceOptions, type ServiceFlags } from '../service/service-options.ts';
import type { Io } from '../terminal/terminal.ts';
import { dbOption } from './database-options.ts';
import { usageError } from './options.ts';

interface WorkerFlags extends ServiceFlags {
  readonly metricsPort?: number;
}

async function runWorker(flags: WorkerFlags, io: Io): Promise<void> {
  const { db, host, metricsPort, concurrency } = flags;
  if (!isPostgres(db)) {
    throw usageError(
      'A worker needs PostgreSQL. On a SQLite file, tierline serve does the background work itself.',
      `Run only tierline serve, or give a postgres:// URL in --db or ${DB_VARIABLE}.`,
    );
  }
  const { agent: _, ...engine } = await loadConfig(flags.config);
  await runService(flags, io, async (logger, defer) => {
    const { createWorker, publishProgress } = await import('@tierline/server');
    const { store, queue } = await openBackend(db, io, logger, defer);
    const tierline = createTierline({
      ...engine,
      store: hasKeys(io.env) ? withKeys(store, io.env) : store,
      enqueue: (job) => queue.enqueue(job),
      logger,
    });
    defer(() => tierline.close());
    if (store.registry) publishProgress(tierline, store.registry, logger);
    const endpoint =
      metricsPort === undefined
        ? undefined
        : await (await import('../service/metrics-endpoint.ts')).serveMetrics(
            tierline,
            host,
            metricsPort,
            defer,
          );
    const worker = createWorker({ tierline, queue, logger, concurrency, metrics: endpoint?.metrics });
    defer(() => worker.stop());
    await worker.start();
    return `Working on ${nameOf(db)}${endpoint ? `, with metrics at ${endpoint.url}` : ''}`;
  });
}

export function addWorkerCommand(program: Command, io: Io): void {
  const command = program
    .command('worker')
    .description("run the compaction, embedding and retention jobs of a PostgreSQL database's servers")
    .addOption(dbOption('a postgres:// URL'))
    .option('--metrics-port <number>', 'answer /metrics and /healthz on this port', parsePort);
  addServiceOptions(command).action((flags: WorkerFlags) => runWorker(flags, io));
}
