export { type ProjectName, workspaceFolder } from './agent/workspace-folder.ts';
export { HttpError, toHttpError } from './http/errors.ts';
export { errorResponse } from './http/responses.ts';
export type { ServerErrorCode } from './http/statuses.ts';
export { publishProgress } from './live/progress.ts';
export { type Listener, type ListenOptions, listen } from './node/listen.ts';
export { type UpgradeHandler, webSocketUpgrade } from './node/web-socket.ts';
export type {
  Auth,
  Authenticate,
  JwtOptions,
  RateLimit,
  RequestLimits,
  ServerAgentOptions,
  ServerOptions,
} from './options.ts';
export { createServer, type TierlineServer } from './server.ts';
export { type InProcessQueueOptions, inProcessQueue } from './workers/in-process-queue.ts';
export { type JsonLoggerOptions, jsonLogger } from './workers/json-logger.ts';
export { createWorker, type JobWorker, type JobWorkerOptions } from './workers/worker.ts';
