export type { Evidence } from './context.js';
export type { ReviewOptions } from './options.js';
export type { ReviewPlan } from './prepare.js';
export { planReview } from './protocol.js';
export type { Reproduction } from './record.js';
export type { FindingReport, ReviewFinding, ReviewResult } from './result.js';
export type { FindingStatus } from './status.js';
