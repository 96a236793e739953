// `plenum/adapters`: agents, journals, transports and workspaces, and the ports that they fill.

export { acpAgent, type AcpAgentOptions } from './launchers/acp/acp-agent.js';
export { commandAgent, type CommandAgentOptions } from './launchers/command/command-agent.js';
export { functionAgent, type AgentFunction, type FunctionTurn } from '@plenum/core';
export { manualAgent } from '@plenum/core';
export { apiAgent, type ApiAgentOptions } from './launchers/model-api/api-agent.js';
export type { LanguageModelLike } from '@plenum/core';
export { modelAgent, type ModelAgentOptions } from './launchers/model-api/model-agent.js';
export type { ToolLike } from './launchers/model-api/tools.js';
export { claude, codex, copilot, gemini, opencode, qwen } from './launchers/presets/index.js';
export type { PresetOptions } from './launchers/presets/preset-agent.js';
export type { Access, Agent, Failure, FailureCode, Launcher } from '@plenum/core';
export type { LaunchRequest, LaunchResult, Turn, Usage } from '@plenum/core';
export type { FunctionAgentOptions, Image, Pricing, Reports } from '@plenum/core';

export { fileJournal } from './stores/file-journal.js';
export { directoryStore } from './node/directories.js';
export { memoryJournal, memoryStore } from '@plenum/core';
export type { AgentRecord, Fact, Journal, Manifest, Offer, TextStore } from '@plenum/core';

export * from './transports/forge/public-names.js';
export type { CommitOptions } from './system/git-commit.js';
export type { Env } from './system/process.js';
export type { ForgeOptions } from './transports/forge/forge-transport.js';
export { localDirTransport, type LocalDirOptions } from './transports/local-dir.js';
export type { Transport as AnyTransport } from '@plenum/core';
export type { DeckFiles, IdeaStage, PastVersion, Publication, StatusCache } from '@plenum/core';
export type { Forge, ForgeView, MergeCheck, MergeResult, Mirrored } from '@plenum/core';
export type { PullRequestView, Remark } from '@plenum/core';

export { gitCodebase, type GitCodebaseOptions } from './codebase/git-codebase.js';
export type { BranchStart, CheckResult, ChecksRequest, Codebase } from '@plenum/core';
export type { CodeBranch, CodeCommit, CommitMessage, Drift, NamedCheck } from '@plenum/core';

export { projectWorkspace, type ProjectWorkspaceOptions } from './workspaces/project-workspace.js';
export type { FileReading, Lease, View, ViewSource, Workspace } from '@plenum/core';

export { nodeHost } from './node/host.js';

// For a front end of your own
export { readDocument, type Document, type Field } from '@plenum/core';
export { checkSubmission } from './launchers/command/submission.js';
export { readableLog } from './launchers/presets/readable-log.js';
export { readTranscripts, type StoredTranscript } from './stores/file-transcripts.js';
export { inert as inertOnForge } from './system/inert.js';
export { scratchDir } from './system/scratch.js';
export { removeLeftovers } from './workspaces/leftovers.js';
