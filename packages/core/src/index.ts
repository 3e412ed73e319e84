export type { Project, Sent, Session, Tierline } from './api.ts';
export type { Answer, AskInput, Quote, ToolCall, ToolResult } from './asking/ask-types.ts';
export type { Checkpoint, CheckpointReason, FlashSave, Restored } from './checkpoints/checkpoint.ts';
export type { CommandResult } from './commands/command-result.ts';
export type { Compaction, CompactionStatus, CompactResult } from './compaction/compaction.ts';
export type { Charge, ChargePurpose, Costs, NewCharge, Spend } from './costs/charge.ts';
export type { SessionPage } from './directory/list-sessions.ts';
export type { RetentionReport } from './directory/retention.ts';
export type { SessionInfo } from './directory/session-info.ts';
export { type EncryptedStore, encryptedStore } from './encryption/encrypted-store.ts';
export type { EncryptionKey, EncryptionOptions } from './encryption/key-options.ts';
export type { Reencrypted } from './encryption/reencrypt.ts';
export type { Erased } from './erasing/erase.ts';
export { type ErrorCode, type ErrorDetails, TierlineError } from './errors.ts';
export type {
  ChangeCause,
  CompactionProgress,
  ItemChange,
  SessionIdentity,
  SessionPart,
  TierlineEvents,
  WarningCode,
} from './events.ts';
export { fit } from './fit.ts';
export type { Fitted, Prepared } from './fitted.ts';
export type { Journal, JournalEntry, JournalWrite } from './journal/journal-types.ts';
export type { ContextItem, InputPart, NewItem } from './log/context-item.ts';
export type { ToolSpan } from './log/message-text.ts';
export type { Memories, Memory } from './memories/memories.ts';
export type {
  AppendOptions,
  CheckpointPolicy,
  CompactionOptions,
  CompactOptions,
  CostOptions,
  ExportOptions,
  FitOptions,
  ForkOptions,
  ImportOptions,
  LimitOptions,
  ListOptions,
  LookupOptions,
  OpenOptions,
  PrepareOptions,
  PreviewOptions,
  ProjectOptions,
  ProjectSearchOptions,
  RecallOptions,
  RecordOptions,
  ResumeOptions,
  RetentionOptions,
  ScoringOptions,
  SearchOptions,
  SessionListOptions,
  SessionOptions,
  SessionUpdate,
  SpendingOptions,
  TierlineOptions,
} from './options.ts';
export type {
  Bucket,
  Explanation,
  Form,
  Pack,
  PackDiff,
  PackItem,
  PrefixBreak,
  Status,
} from './packing/pack.ts';
export type { Profile, ProfileName, ProfileSettings } from './packing/profile.ts';
export type { ModelCatalog, ModelInfo, Prices, TokenPrices } from './ports/catalog.ts';
export type { ChatModel, ChatSetup } from './ports/chat-model.ts';
export { cosineSimilarity } from './ports/cosine.ts';
export type { Embedder } from './ports/embedder.ts';
export type {
  Breakpoint,
  FinishedRequest,
  Format,
  Frame,
  Overflow,
  Reply,
  RequestDraft,
  SplitRequest,
  StreamCollector,
  ToolDefinition,
  Usage,
  WireRules,
  WireTypes,
} from './ports/format.ts';
export type { Job, JobQueue, QueuedJob } from './ports/job.ts';
export type { Logger } from './ports/logger.ts';
export type {
  CallPart,
  ContentPart,
  MediaPart,
  Message,
  OpaquePart,
  Part,
  ReasoningPart,
  ResultPart,
  Role,
  TextPart,
} from './ports/message.ts';
export type { KeyRange, Registry, RegistryEntry, RegistrySpace } from './ports/registry.ts';
export type { RetrievalRequest, Retrieved, Retriever } from './ports/retriever.ts';
export type {
  Commit,
  NewRecord,
  NewSession,
  NewVector,
  RecordRange,
  RecordRef,
  SeqRange,
  SessionChange,
  SessionFilter,
  SessionHeader,
  SessionRef,
  Store,
  StoredRecord,
  StoredSession,
  StoredWriter,
  Tally,
  VectorMatch,
} from './ports/store.ts';
export type { Summarizer, SummaryRequest, SummaryResult } from './ports/summarizer.ts';
export type { Tokenizer } from './ports/tokenizer.ts';
export { DEFAULT_MAX_FILE_BYTES } from './projects/file-text.ts';
export type {
  AddedFiles,
  AddFilesOptions,
  NewFile,
  ProjectFile,
  ProjectFiles,
  SkippedFile,
} from './projects/file-types.ts';
export type { InFlight, Recovery } from './recovery/recovery.ts';
export type { ScoreFactors, Tier } from './scoring/score.ts';
export type { FoundItem, Hit } from './search/hit.ts';
export type { Branch } from './session/branches.ts';
export type { Update, Updates } from './sharing/updates.ts';
export type { AsRemoteOptions, Remote, SyncAllOptions, Synced, SyncOptions } from './sync/sync-types.ts';
export { createTierline } from './tierline.ts';
export type { Imported, ImportOutcome, ImportSource } from './transfer/import-types.ts';
