export { type ClientErrorCode, TierlineClientError } from './errors.ts';
export type { LiveEvent, LiveOptions } from './live.ts';
export { createRemote, type RemoteOptions } from './sync.ts';
export type { ClientOptions } from './transport.ts';
