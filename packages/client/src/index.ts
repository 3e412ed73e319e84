export type {
  AskAllOptions,
  FollowOptions,
  RemoteAnswer,
  RemoteAnswers,
  RemoteArtifacts,
  RemoteConsensus,
  RemoteFailure,
  RemoteRuns,
  RemoteSavedTools,
  RunFrame,
} from './agent-types.ts';
export { createClient } from './client.ts';
export { type ClientErrorCode, TierlineClientError } from './errors.ts';
export type { LiveEvent, LiveOptions } from './live.ts';
export { createRemote, type RemoteOptions } from './sync.ts';
export type { ClientOptions } from './transport.ts';
export type {
  AuditEntry,
  Client,
  FormatRef,
  NewSessionOptions,
  PackOutline,
  PagedListOptions,
  ProjectInfo,
  RemotePrepared,
  RemoteProject,
  RemoteRecordOptions,
  RemoteSession,
  SharedRole,
} from './types.ts';
