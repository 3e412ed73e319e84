export { ApprovalPrompt, type ApprovalPromptProps } from './components/approval-prompt.tsx';
export { ArtifactDiff, type ArtifactDiffProps } from './components/artifact-diff.tsx';
export { CheckpointBrowser, type CheckpointBrowserProps } from './components/checkpoint-browser.tsx';
export { CompactionDivider, type CompactionDividerProps } from './components/compaction-divider.tsx';
export { ConnectionNotice, type ConnectionNoticeProps } from './components/connection-notice.tsx';
export { ContextItemList, type ContextItemListProps } from './components/context-item-list.tsx';
export { ContextPanel, type ContextPanelProps } from './components/context-panel.tsx';
export { ContextProgressBar, type ContextProgressBarProps } from './components/context-progress-bar.tsx';
export { ContextTierChart, type ContextTierChartProps } from './components/context-tier-chart.tsx';
export { PackDiff, type PackDiffProps } from './components/pack-diff.tsx';
export { RecoveryPrompt, type RecoveryPromptProps } from './components/recovery-prompt.tsx';
export { SessionPicker, type SessionPickerProps } from './components/session-picker.tsx';
export { ToolProgress, type ToolProgressProps } from './components/tool-progress.tsx';
export { UpdatedElsewhere, type UpdatedElsewhereProps } from './components/updated-elsewhere.tsx';
export { useArtifacts, useChat, useRecovery, useReply } from './hooks/chat-hooks.ts';
export {
  useCheckpoints,
  useCompaction,
  useContextItems,
  useContextStats,
  useContextWindow,
} from './hooks/context-hooks.ts';
export type {
  ArtifactsState,
  Change,
  ChatState,
  CheckpointsState,
  CompactionState,
  ConnectionState,
  ContextItemsState,
  ContextPackState,
  ContextStatsState,
  ContextWindowState,
  CurrentSession,
  Loading,
  PackDiffState,
  RecoveryState,
  ReplyState,
  SessionName,
  SessionsState,
  ToolActivity,
  UseArtifactsOptions,
  UseContextPackOptions,
  UseSessionsOptions,
} from './hooks/hook-types.ts';
export { useContextPack, usePackDiff } from './hooks/pack-hooks.ts';
export { TierlineProvider, type TierlineProviderProps } from './hooks/provider.ts';
export { useConnection, useCurrentSession, useSessions } from './hooks/session-hooks.ts';
export { type LocalSourceOptions, localSource } from './sources/local-source.ts';
export { remoteSource } from './sources/remote-source.ts';
export type { Source } from './sources/source.ts';
