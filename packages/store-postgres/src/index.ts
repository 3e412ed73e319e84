export type { PostgresClient, PostgresPool } from './pool.ts';
export { postgresQueue } from './postgres-queue.ts';
export { postgresStore } from './postgres-store.ts';
export type { PostgresQueueOptions, PostgresStoreOptions } from './settings.ts';
