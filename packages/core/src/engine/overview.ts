import type { UsageTotals } from './usage.js';

/** What a person needs to decide about a run that waits. Field names are those of `--json`. */
export interface Overview {
  /** What is being decided, such as a plan or a change. Empty where the protocol shows nothing. */
  sections: OverviewSection[];
  /** What the run has cost so far. */
  usage: UsageTotals;
  /** The rest of the run. `null` is unknown, which is never given as zero. */
  estimate: {
    /** The fewest calls that are still to be made. */
    calls: number | null;
    /** This run's average, over the calls whose cost is known. */
    cost_per_call_usd: number | null;
    cost_usd: number | null;
  };
  /** What the user can type. Empty for a run that no command can reach, as one in memory. */
  commands: { command: string; meaning: string }[];
}

export interface OverviewSection {
  title: string;
  /** Mostly the words of models. Show them as plain text. */
  lines: string[];
  /** The section was too long, and `lines` leave some of it out. */
  shortened: boolean;
  /** The file that has all of it, relative to the project. */
  file?: string;
  /** Prints all of it, where no file in the checkout has it. */
  command?: string;
}

/** A protocol's part of an overview. Plenum shortens the texts, and leaves out the empty ones. */
export interface AtStake {
  sections?: (Pick<OverviewSection, 'title' | 'file' | 'command'> & {
    text?: string;
    /** Each line is an item that must be seen, such as a finding. Only long lines are cut. */
    isList?: boolean;
  })[];
  /** The fewest calls that finish the run. Default: the turns that are owed now. */
  callsLeft?: number;
}
