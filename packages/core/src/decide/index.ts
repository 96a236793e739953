export type { DecideEvent, Stop, Verdict as PeerVerdict } from './context.js';
export type { Decision, DecisionStatus, Escalation, PeerPosition } from './decision.js';
export { isUpstreamDecision } from './document/parse.js';
export { decideMachine, type DecideSnapshot } from './machine.js';
export { forecastDecision, type DecideForecast } from './plan.js';
export {
  decideProtocol,
  reachedDecision,
  type DecidePorts,
  type ReachedDecision,
} from './protocol.js';
export { AGENCIES, COLD_STARTS, ITERATIONS, MOST_ROUNDS } from './settings.js';
export { settingsOf as decideSettings } from './settings.js';
export type { Agency, ColdStart, DecideInput, DecideSettings, Iteration } from './settings.js';
export { isDecisionDocument, verifyDecisionDocument, verifyDecisionRun } from './verify.js';
export { differences as decisionDifferences } from './verify.js';
export { digestDecision } from './digest.js';
