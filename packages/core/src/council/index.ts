export { DEFAULT_STALL_ROUNDS } from './context.js';
export type { CouncilContext, CouncilEvent, CouncilInput } from './context.js';
export { councilMachine, type CouncilSnapshot } from './machine.js';
export { councilProtocol } from './protocol.js';
export type { CouncilPorts } from './record.js';
export { dealSeats, DEFAULT_SEATS, type Seat, type SeatDefinition } from './seats.js';
export { readCouncilOutcome } from './minutes.js';
export { forecastCouncil, type CouncilForecast } from './plan.js';
export { auditCouncil } from './verify.js';
