import type { Access, LiveOutput, Usage } from '@plenum/core';
import type { Env } from '../../system/process.js';
import type { PromptMode } from '../command/arguments.js';
import type { Complaint } from '../command/failure.js';

/** How to read what one program prints. */
export interface Dialect {
  /** What a user who is logged out should do. */
  login: string;
  /** Reads the program's own report. Without one, its output is taken as plain text. */
  read?: (output: Output) => Report | undefined;
  /** Recognises a line of stdout that shows the turn cannot succeed, so the program is stopped. */
  fatalLine?: (line: string) => Complaint | undefined;
  /** Finds the text and the tool calls in its JSON Lines, for someone who watches live. */
  show?: Show;
  /** The arguments that make it stream partial text, and the `type` of the lines that carry it. */
  partial?: { args: readonly string[]; type: string };
}

/** Called once per turn. It returns a handler for each parsed line of stdout. */
export type Show = (live: LiveOutput) => (line: unknown) => void;

export interface Output {
  stdout: string;
  stderr: string;
  /** A file that the program left in `{tempdir}`, or an empty text. */
  file: (name: string) => string;
}

/** What a CLI's output says about a turn: the reply, the usage or an error. */
export interface Report extends Omit<Complaint, 'message'> {
  text?: string;
  model?: string;
  /** As the CLI printed it. A zero counts as unknown. */
  usage?: Usage;
  /** What it says went wrong. */
  error?: string;
  /** The token limit ended the last message. */
  truncated?: boolean;
}

/** What a preset needs to know about a turn to build its command line. */
export interface TurnSetup {
  access: Access;
  schema: Record<string, unknown> | null;
  /** Whether the turn asks for a shell and the CLI can confine one here. */
  shell: boolean;
  /** Present if that shell may use the network: a folder for what it downloads. */
  network?: { cacheDir: string };
  env: Env;
  /** The turn's private folder. The texts in `files` need it, since they get no `{tempdir}`. */
  tempdir?: string;
  own?: OwnSettings;
}

/** What the user has set in a CLI that is told to ignore its settings files. */
export interface OwnSettings {
  file: string;
  model?: string;
  env: Record<string, string>;
  secrets: string[];
  settings: Record<string, unknown>;
}

/** How to start a CLI for one turn. */
export interface Invocation {
  args: readonly string[];
  /** Default: `stdin`. */
  promptMode?: PromptMode;
  env?: Readonly<Record<string, string>>;
  /** Texts to put into `{tempdir}`, by name. */
  files?: Readonly<Record<string, string>>;
}

export interface DiscoveredModel {
  id: string;
  /** Weakest first, where the CLI lists them. */
  efforts?: string[];
}

/** Everything that Plenum knows about one vendor's CLI. */
export interface Preset extends Dialect {
  name: string;
  /** The names of its program, best first. */
  commands: readonly string[];
  /** The version that the end-to-end suite runs. Without one, the preset is untested. */
  testedWith?: string;
  promptMode?: PromptMode;
  /** The efforts that its arguments can carry, weakest first. */
  efforts: readonly string[];
  fastModel?: string;
  /** Two models to use when this is the only agent found. `listed` takes the first two it lists. */
  twoModels?: readonly string[] | 'listed';
  /** Its report has the cost, and not only tokens. */
  reportsCost?: boolean;
  /** The most characters that it accepts as a prompt, whatever the model. */
  longestPrompt?: number;
  /** Variables that make it bill an API key, perhaps in place of a subscription. */
  billedKeys: readonly string[];
  /** Sequences of arguments. Any one of them lets it write files without asking. */
  writeFlags: readonly (readonly string[])[];
  /** The access levels that need its permission checks off. The user must opt in to those. */
  bypassFor?: readonly Access[];
  acpArgs?: readonly string[];
  /** Makes it say whether it has a login, with no call to a model. */
  loginStatusArgs?: readonly string[];
  models?: { args: readonly string[]; read: (stdout: string) => DiscoveredModel[] };
  /** Whether its shell sandbox works on this machine. Without this, it never gets a shell. */
  canSandbox?: (env: Env) => Promise<boolean>;
  /** What to do where that sandbox does not work. */
  sandboxRemedy?: string;
  /** What the agent should know of that sandbox. */
  sandboxNote?: (setup: TurnSetup) => string;
  /** Whether its arguments disable its shell, because that shell has no sandbox. */
  deniesShell?: boolean;
  /**
   * Reads the user's settings for the CLI. `extraEnv`, this agent's own variables, overrides them.
   */
  ownSettings?: (env: Env, extraEnv: Env) => OwnSettings | undefined;
  invoke: (setup: TurnSetup) => Invocation;
  /** Changes an invocation so that it starts none of the user's MCP servers. */
  withoutMcp?: (invocation: Invocation, env: Env) => Invocation | Promise<Invocation>;
  /** Converts a reply back to the original schema, where `invoke` sent the CLI an adapted one. */
  restoreReply?: (text: string, schema: Record<string, unknown>) => string;
}

/** Fills in the defaults: a program named as the preset, and no efforts, keys or write flags. */
export function definePreset(
  own: Partial<Preset> & Pick<Preset, 'name' | 'login' | 'invoke'>,
): Preset {
  return { commands: [own.name], efforts: [], billedKeys: [], writeFlags: [], ...own };
}

export const EVERY_ACCESS: readonly Access[] = ['none', 'read', 'write', 'probe', 'code'];

export function writes(access: Access): boolean {
  return access !== 'none' && access !== 'read';
}

export function wantsShell(access: Access): boolean {
  return access === 'probe' || access === 'code';
}
