export type { PanelGroup } from './groups.js';
export type { PanelOptions } from './options.js';
export type { PanelPlan } from './prepare.js';
export { planPanel } from './protocol.js';
export type { PanelClaim } from './record.js';
export type { PanelResult } from './result.js';
