export { type ClientErrorCode, TierlineClientError } from './errors.ts';
export type { ClientOptions } from './transport.ts';
