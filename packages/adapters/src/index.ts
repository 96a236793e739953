export { memoryJournal } from './stores/memory-journal.js';
export { gitRoot } from './system/git-repository.js';
export { scratchDir } from './system/scratch.js';
export { localDirTransport, type LocalDirOptions } from './transports/local-dir.js';
export { commandAgent, type CommandAgentOptions } from './launchers/command/command-agent.js';
export { claude, codex, copilot, gemini, opencode, qwen } from './launchers/presets/index.js';
export type { PresetOptions } from './launchers/presets/preset-agent.js';
export { apiAgent, type ApiAgentOptions } from './launchers/model-api/api-agent.js';
export { modelAgent, type ModelAgentOptions } from './launchers/model-api/model-agent.js';
