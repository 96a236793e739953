/** The values of the option `iteration`. */
export const ITERATIONS = ['parallel_synthesized', 'parallel_revision', 'alternating'] as const;
/** The values of the option `coldStart`. */
export const COLD_STARTS = ['independent_draft', 'shared_input'] as const;
/** The values of the option `agency`. */
export const AGENCIES = ['minimal', 'moderate', 'maximum'] as const;
export const MOST_ROUNDS = 100;

export type Iteration = (typeof ITERATIONS)[number];
export type ColdStart = (typeof COLD_STARTS)[number];
export type Agency = (typeof AGENCIES)[number];

/** What a decision is started with. Texts are given by their SHA-256. */
export interface DecideSettings {
  options: string;
  /** Files that every prompt shows beside the options. */
  context: { name: string; text: string }[];
  peers: string[];
  /** Takes turns only in `parallel_synthesized`. */
  synthesizer: string;
  iteration: Iteration;
  coldStart: ColdStart;
  agency: Agency;
  maxRounds: number;
  /** Whether the peers may read a sealed copy of the project. */
  research: boolean;
  /**
   * What a draft may choose. `text` is a hash, which recognizes an option that a reply quotes
   * whole.
   */
  choices?: { id: string; text?: string }[];
}

export type DecideInput = Pick<DecideSettings, 'options' | 'peers'> & Partial<DecideSettings>;

export function settingsOf(input: Partial<DecideSettings> = {}): DecideSettings {
  return {
    options: input.options ?? '',
    context: input.context ?? [],
    peers: input.peers ?? [],
    synthesizer: input.synthesizer ?? input.peers?.[0] ?? '',
    iteration: input.iteration ?? 'parallel_synthesized',
    coldStart: input.coldStart ?? 'independent_draft',
    agency: input.agency ?? 'minimal',
    maxRounds: input.maxRounds ?? 12,
    research: input.research ?? false,
    ...(input.choices && { choices: input.choices }),
  };
}
