// `plenum/temporal/workflow`: for Temporal's bundler and for clients. It imports nothing of Node's.

export { answerSignal, approveSignal, resumeSignal, stateQuery } from './temporal/messages.js';
export type { Deliberation, DeliberationResult, DeliberationState } from './temporal/messages.js';
export { deliberate } from './temporal/workflow.js';
