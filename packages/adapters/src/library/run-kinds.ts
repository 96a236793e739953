import type { RunKind } from './run-kind.js';

/** The built-in kinds of run by protocol, each loaded when it is first needed. */
export const RUN_KINDS: Readonly<Record<string, () => Promise<RunKind>>> = {
  // parley
  parley: async () => (await import('./parley/kind.js')).parleyKind,

  // council
  council: async () => (await import('./council/kind.js')).councilKind,

  // decide
  decide: async () => (await import('./decide/kind.js')).decideKind,
};
