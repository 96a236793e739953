import type { Turn } from '@plenum/adapters';
import { PROTOCOLS } from '../protocols/index.js';

/** A protocol's demo: a small project, one real command, and a script for its agents. */
export interface Scenario {
  /** What the viewer is about to see. */
  intro: string;
  /** The scratch repository's first commit. */
  files: Readonly<Record<string, string>>;
  /** Files that are written after it. */
  uncommitted?: Readonly<Record<string, string>>;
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

export const SCENARIOS: Readonly<Record<string, () => Promise<Scenario>>> = Object.fromEntries(
  Object.entries(PROTOCOLS).map(([name, listed]) => [
    name,
    async () => (await (await listed.load()).table.demo()).scenario,
  ]),
);
