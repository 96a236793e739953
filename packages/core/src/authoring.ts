// What the author of a protocol needs. `plenum` exports all of it.
export { agentsOf } from './runtime/agent-like.js';
export { defineProtocol } from './runtime/define-protocol.js';
export type { AnyProtocol, DefinedProtocol, Protocol } from './runtime/define-protocol.js';
export type { ProtocolResult } from './runtime/define-protocol.js';
export type { Conclusion, ExternalRecord, Plan, ProtocolDefinition } from './runtime/definition.js';
export type { ProtocolOptions, RunDocument, RunPorts, TaskOf } from './runtime/definition.js';
export { need } from './runtime/host.js';
export type {
  FileOptions,
  Files,
  Host,
  NamedImage,
  NamedText,
  Project,
  Projects,
} from './runtime/host.js';
export type { Directories } from './runtime/host.js';
export type { RunPlace } from './runtime/store.js';
export { checkSize, readInputs } from './runtime/inputs.js';
export { modelFamily } from './roster/model-family.js';
export { frame, FRAMING_RULE } from './documents/framing.js';
export type { StandardSchema } from './documents/standard-schema.js';
export type { Scope, TaskScope } from './engine/protocol.js';
export { accepted, rejected, turn } from './engine/turn-definition.js';
export type { Checked, Reply, TurnSpec } from './engine/turn-definition.js';
export { recordOf, type AgentLike } from './runtime/agent-like.js';
export type { Amendment, Parent } from './runtime/definition.js';
export type { OptionNames, PausedResult, RunOptions, RunResult } from './runtime/options.js';
export { readParent } from './runtime/parent.js';
export type { Verification } from './runtime/run-handle.js';
export type * from './runtime/subject.js';
export { readJsonReply } from './documents/json-reply.js';
export { schemaOf, type Schema } from './documents/schema.js';
export type * from './engine/digest.js';
export { UsageError } from './engine/errors.js';
export type { CheckResult } from './engine/fact.js';
export type { AgentRecord, Journal, ParentName } from './engine/journal.js';
export { isObject, type Json, type JsonObject } from './engine/json.js';
export type { Launcher } from './engine/launcher.js';
export type { Pause } from './engine/pause.js';
export { MOST_ATTEMPTS } from './engine/take-turn.js';
export type { ChecksTask } from './engine/task.js';
export type { View } from './engine/workspace.js';

export { isWorse, SEVERITIES, severityOf, worstOf, type Severity } from './findings/severity.js';
