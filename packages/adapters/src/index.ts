export { memoryJournal } from './stores/memory-journal.js';
export { gitRoot } from './system/git-repository.js';
export { scratchDir } from './system/scratch.js';
export {
  githubTransport,
  gitlabTransport,
  type ForgeOptions,
} from './transports/forge/forge-transport.js';
export { localDirTransport, type LocalDirOptions } from './transports/local-dir.js';
export { commandAgent, type CommandAgentOptions } from './launchers/command/command-agent.js';
export { claude, codex, copilot, gemini, opencode, qwen } from './launchers/presets/index.js';
export type { PresetOptions } from './launchers/presets/preset-agent.js';
export { apiAgent, type ApiAgentOptions } from './launchers/model-api/api-agent.js';
export { modelAgent, type ModelAgentOptions } from './launchers/model-api/model-agent.js';
export { functionAgent, type AgentFunction, type FunctionTurn } from './launchers/function.js';
export { manualAgent } from './launchers/manual.js';
export { fileJournal } from './stores/file-journal.js';
export { readTranscripts, type StoredTranscript } from './stores/file-transcripts.js';
export { gitCodebase, type GitCodebaseOptions } from './codebase/git-codebase.js';
export { suggestSetup } from './codebase/suggest-setup.js';
export { removeLeftovers, type Leftovers } from './workspaces/leftovers.js';
export { projectWorkspace, type ProjectWorkspaceOptions } from './workspaces/project-workspace.js';
export { pingAgents, type Ping, type PingOptions } from './roster/ping.js';
export { checkSubmission } from './launchers/command/submission.js';
export { acpAgent, type AcpAgentOptions } from './launchers/acp/acp-agent.js';
