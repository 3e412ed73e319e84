export { type InProcessQueueOptions, inProcessQueue } from './workers/in-process-queue.ts';
export { type JsonLoggerOptions, jsonLogger } from './workers/json-logger.ts';
export { createWorker, type Worker, type WorkerOptions } from './workers/worker.ts';
