export { createAgent } from './agent.ts';
export type { Agent, AgentOptions, Asker, Prompt, RunOptions } from './agent-types.ts';
export type {
  ApplyOptions,
  Artifact,
  ArtifactListOptions,
  ArtifactPage,
  ArtifactStatus,
  Artifacts,
  ArtifactsOptions,
  Edit,
  NewFileArtifact,
  NewPatch,
  Provenance,
  TestResult,
} from './artifacts/artifact-types.ts';
export { artifactsOf } from './artifacts/artifacts.ts';
export { type CommandGateOptions, commandGate } from './artifacts/node/command-gate.ts';
export { nodeWorkspace } from './artifacts/node/node-workspace.ts';
export type {
  Gate,
  GateInput,
  GateResult,
  Workspace,
  WorkspaceEntry,
  WorkspaceFile,
} from './artifacts/ports.ts';
export { isSecretPath } from './artifacts/secrets.ts';
export { type ArtifactToolsOptions, artifactTools } from './artifacts/tools.ts';
export { type BulkToolOptions, bulkTool } from './bulk/bulk-tool.ts';
export type {
  BulkError,
  BulkFailure,
  BulkFrame,
  BulkJob,
  BulkOptions,
  BulkRecords,
  BulkResult,
  BulkSettings,
} from './bulk/bulk-types.ts';
export { runBulk } from './bulk/run-bulk.ts';
export { pythonSandbox } from './python/python-sandbox.ts';
export { type PythonToolsOptions, pythonTools } from './python/python-tools.ts';
export type {
  PythonSandboxOptions,
  Sandbox,
  SandboxFile,
  SandboxProject,
  SandboxResult,
  SandboxRunOptions,
} from './python/sandbox-types.ts';
export type { AgentFrame, Approval, Run, RunInfo, RunLimits, RunStatus } from './runs/run-types.ts';
export type {
  NewSavedTool,
  SavedTool,
  SavedTools,
  SavedToolsOptions,
} from './saved-tools/saved-tool-types.ts';
export { savedToolsOf } from './saved-tools/saved-tools.ts';
export { defineTool, type Tool, type ToolContext } from './tools/tool.ts';
