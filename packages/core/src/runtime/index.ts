export type { LanguageModelLike } from './agent-like.js';
export { definitionOf, type AnyProtocol } from './define-protocol.js';
export { functionAgent, type AgentFunction, type FunctionTurn } from './function-agent.js';
export type { FunctionAgentOptions } from './function-agent.js';
export { envOf, setDefaultHost } from './host.js';
export type { Directories, FileOptions, Files, Host, Projects } from './host.js';
export { contextScrubber } from './inputs.js';
export { memoryJournal } from './memory-journal.js';
export { memoryStore } from './memory-store.js';
export { excludeAgent, takeAnswer } from './open-run.js';
export type { Environment, RunOptions } from './options.js';
export { prepareRun, type PreparedRun } from './prepare-run.js';
export { manualAgent } from './run-agents.js';
export type { AnswerTo } from './run-handle.js';
export { loadRecord, runProtocol } from './run-protocol.js';
export { statusOf } from './run-status.js';
export * from './store.js';

export type * from './subject.js';
