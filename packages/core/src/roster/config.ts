import type { TransportName } from '../protocols/parley/ports.js';

export const SPEEDS = ['fast', 'balanced', 'deep', 'review'] as const;
export type Speed = (typeof SPEEDS)[number];

export type PromptMode = 'stdin' | 'arg' | 'argv' | `flag:${string}`;

export type LaunchMode = 'headless' | 'acp' | 'interactive' | 'manual';

/** One configuration file, whether it was written as TOML or as JSON. */
export interface Config {
  agents: ReadonlyMap<string, AdapterConfig>;
  roster: ReadonlyMap<string, MemberConfig>;
  /** Named lists of participants. */
  rosters: ReadonlyMap<string, readonly string[]>;
  defaults: DefaultsConfig;
  /** What the file says to no effect, or in an outdated way. */
  notes: readonly string[];
}

/** `[agents.<adapter>]`: how a program or an API is reached. */
export interface AdapterConfig {
  /** The first of these that is installed is used. */
  commands?: readonly string[];
  launchMode?: LaunchMode;
  headless?: HeadlessArguments;
  acpArgs?: readonly string[];
  versionArgs?: readonly string[];
  /** The arguments without which the program cannot write its file unattended. */
  writeArgs?: readonly string[];
  promptMode?: PromptMode;
  modelFlag?: string;
  effortFlag?: string;
  profileFlag?: string;
  profile?: string;
  model?: string;
  effort?: string;
  speed?: Speed;
  speeds?: Readonly<Partial<Record<string, SpeedProfile>>>;
  timeoutMs?: number;
  env?: Readonly<Record<string, string>>;
  allowBypass?: boolean;
  baseUrl?: string;
  api?: 'openai' | 'anthropic';
  apiKeyEnv?: string;
  maxOutputTokens?: number;
  backend?: string;
  notes?: string;
}

export interface HeadlessArguments {
  /** A `template` is complete. To `assembled` arguments, the flags and the prompt are added. */
  contract: 'template' | 'assembled';
  args: readonly string[];
}

export type SpeedProfile = Pick<AdapterConfig, 'model' | 'effort' | 'timeoutMs'>;

/** `[roster.<id>]`: a member. */
export interface MemberConfig extends Pick<
  AdapterConfig,
  'model' | 'effort' | 'speed' | 'launchMode'
> {
  adapter?: string;
  active?: boolean;
  workspace?: string;
  role?: string;
  /** Its account on the forge. */
  handle?: string;
}

export interface DefaultsConfig {
  speed?: Speed;
  pingTier?: string;
  transport?: TransportName;
  implementer?: string;
  commitTemplate?: string;
  branchPrefix?: string;
  trackRosters?: Readonly<Partial<Record<string, string>>>;
  signoffMs?: number;
  roundMs?: number;
  reviewMs?: number;
  implementMs?: number;
  deepReasoningMs?: number;
  maxCalls?: number;
  maxWallClockMs?: number;
  maxCostUsd?: number;
}

/** A timeout of zero or less is not set, and so overrides nothing. */
export function positive(milliseconds: number | undefined): number | undefined {
  return milliseconds !== undefined && milliseconds > 0 ? milliseconds : undefined;
}

export function mapTable<TIn, TOut>(
  table: Readonly<Record<string, TIn>> | undefined,
  convert: (entry: TIn, name: string) => TOut,
): Map<string, TOut> {
  return new Map(Object.entries(table ?? {}).map(([name, entry]) => [name, convert(entry, name)]));
}
