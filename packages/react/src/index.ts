export { useArtifacts, useChat, useRecovery, useReply } from './hooks/chat-hooks.ts';
export {
  useCheckpoints,
  useCompaction,
  useContextItems,
  useContextStats,
  useContextWindow,
} from './hooks/context-hooks.ts';
export type {
  ArtifactsOptions,
  ArtifactsState,
  Change,
  ChatState,
  CheckpointsState,
  CompactionState,
  ConnectionState,
  ContextItemsState,
  ContextPackOptions,
  ContextPackState,
  ContextStatsState,
  ContextWindowState,
  CurrentSession,
  Loading,
  PackDiffState,
  RecoveryState,
  ReplyState,
  SessionName,
  SessionsOptions,
  SessionsState,
  ToolActivity,
} from './hooks/hook-types.ts';
export { useContextPack, usePackDiff } from './hooks/pack-hooks.ts';
export { TierlineProvider, type TierlineProviderProps } from './hooks/provider.ts';
export { useConnection, useCurrentSession, useSessions } from './hooks/session-hooks.ts';
export { type LocalSourceOptions, localSource } from './sources/local-source.ts';
export { remoteSource } from './sources/remote-source.ts';
export type { Source } from './sources/source.ts';
