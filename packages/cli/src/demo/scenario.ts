import type { Turn } from '@plenum/core';

/** A protocol's demo: a small project, one real command, and a script for its agents. */
export interface Scenario {
  /** What the viewer is about to see. */
  intro: string;
  /** The scratch repository's first commit. */
  files: Readonly<Record<string, string>>;
  /** The ids of the scripted agents, which become the whole roster. */
  agents: readonly string[];
  /** The command line, without `plenum`. It runs in the repository. */
  args: readonly string[];
  /** The same with real agents, for the viewer to try. */
  tryIt: string;
  /**
   * Takes one turn, in a subprocess whose working directory is the agent's workspace. What it
   * returns is written to `turn.output`, or printed if the turn has no output file.
   */
  play(turn: Turn, prompt: string): string | object | Promise<string | object>;
}

export const SCENARIOS: Readonly<Record<string, () => Promise<Scenario>>> = {
  // parley
  parley: async () => (await import('./parley.js')).scenario,

  // council
  council: async () => (await import('./council.js')).scenario,

  // decide
  decide: async () => (await import('./decide.js')).scenario,
};
