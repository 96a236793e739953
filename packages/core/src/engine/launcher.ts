import type { JsonObject } from './json.js';

/** Whatever takes a turn: a name, and the means to reach it. */
export interface Agent {
  readonly id: string;
  readonly launcher: Launcher;
  /** Replaces the turns' own timeouts, by kind of turn or with `default` for all. */
  readonly timeouts?: Readonly<Partial<Record<string, number>>>;
  /** Prices the calls that report tokens and no cost. It wins over the table of known models. */
  readonly pricing?: Pricing;
}

/** US dollars for a million tokens. */
export interface Pricing {
  inputPerMTok: number;
  outputPerMTok: number;
  /** For input that was read from a cache. Default: `inputPerMTok`. */
  cacheReadPerMTok?: number;
  /** For input that was written to a cache. Default: `inputPerMTok`. */
  cacheWritePerMTok?: number;
}

/** Which usage figures a launcher reports. Leave one out if that is only known after a call. */
export interface Reports {
  tokens?: boolean;
  /** Reported, or estimated by the launcher. */
  cost?: boolean;
}

/** The port that gives one agent one turn. */
export interface Launcher {
  /** What is launched, as the roster names it: `claude`, `anthropic`, `manual`. */
  readonly adapter: string;
  readonly model?: string;
  readonly effort?: string;
  /** The model that a turn with `preferFast` gets, if that is another. */
  readonly fastModel?: string;
  /** For the record: the name of the program, and whether its model is `hosted` or `local`. */
  readonly program?: string;
  readonly backend?: string;
  /** The speed profile that its settings were chosen by. A Parley prompt names it. */
  readonly speed?: string;
  /**
   * - `workspace`: it works among files, and is lent a directory.
   * - `reply`: it sees only the prompt, and its reply is the artifact.
   * - `outside`: it is never launched; someone hands its turns in.
   */
  readonly delivery: 'workspace' | 'reply' | 'outside';
  /** Whether it passes a request's `images` on to its agent. If not, it is given none. */
  readonly seesImages?: boolean;
  /** Asked before the first call of a run that has a cap on cost or tokens. It calls no agent. */
  reports?(): Reports | Promise<Reports>;
  /** Resolves once nothing of the agent runs any more. A failure is a result, not a rejection. */
  launch(request: LaunchRequest): Promise<LaunchResult>;
}

/**
 * - `none`: no tools.
 * - `read`: read the workspace.
 * - `write`: read it and write the one file owed.
 * - `probe`: as `write`, with a shell if the agent can sandbox one.
 * - `code`: change any file, with a shell on the same condition.
 */
export type Access = 'none' | 'read' | 'write' | 'probe' | 'code';

/** A turn as the agent is told it: the object in `PLENUM_TURN`. */
export interface Turn {
  id: string;
  protocol: string;
  kind: string;
  agent: string;
  round: number;
  /** From 1. */
  attempt: number;
  /** On a repair, what was wrong with the last reply. */
  problems: string[];
  /** The file to write or append to, relative to the workspace; `null` if the reply is text. */
  output: string | null;
  /** The JSON Schema of a text reply, if it has one. */
  schema: Record<string, unknown> | null;
  /** The turn's inputs in structured form. Never more than the prompt shows. */
  data: JsonObject;
}

export interface Image {
  name: string;
  /** `image/png`, `image/jpeg`, `image/gif` or `image/webp`. */
  mediaType: string;
  base64: string;
}

export interface LaunchRequest {
  turn: Turn;
  prompt: string;
  /** The images among the run's context, in the order in which the prompt names them. */
  images?: readonly Image[];
  access: Access;
  /** The lent directory, for a launcher whose delivery is `workspace`. */
  cwd?: string;
  timeoutMs: number;
  /** Use the agent's fast model, unless the user chose one. */
  preferFast?: boolean;
  /** The user lets the turn's sandboxed shell use the network. */
  allowNetwork?: boolean;
  signal?: AbortSignal;
  /** Receives what the agent prints, as it prints it. */
  onOutput?: (stream: 'stdout' | 'stderr', text: string) => void;
  /** Present only if someone watches the run live. */
  live?: LiveOutput;
}

/** Shows a turn as it is taken. Secrets are scrubbed from all of it. It never throws or waits. */
export interface LiveOutput {
  /** The next piece of what the agent writes. */
  text(text: string): void;
  /** The agent has called a tool. `detail` is its target, such as a path or a command. */
  tool(name: string, detail?: string): void;
  /** Names secrets that the run's environment does not have, such as the agent's own key. */
  hide(secrets: readonly string[]): void;
}

export interface LaunchResult {
  /** The agent's final message. */
  text: string;
  /** The text is what the agent handed in during its turn, in place of its final message. */
  submitted?: boolean;
  /** The model that answered, where the agent says. */
  model?: string;
  usage?: Usage;
  failure?: Failure;
  /** What the user should be told, such as a setting that the agent had to do without. */
  warnings?: readonly string[];
  /** The agent's settings that the call went without, since its model refuses them: `effort`, say. */
  refused?: readonly string[];
  /** For diagnostics, if a program ran. Its arguments have `{prompt}` in place of the prompt. */
  process?: {
    command: string;
    args: readonly string[];
    exitCode: number | null;
    signal: string | null;
  };
}

/** A field that the agent did not report is absent, never zero. */
export interface Usage {
  /** All input, cached or not. */
  inputTokens?: number;
  outputTokens?: number;
  /** The part of the input that was read from a cache. */
  cacheReadTokens?: number;
  /** The part of the input that was written to a cache. */
  cacheWriteTokens?: number;
  costUsd?: number;
  /** What the tokens cost at the prices of the day. It counts only where `costUsd` is absent. */
  estimatedCostUsd?: number;
}

export interface Failure {
  code: FailureCode;
  /** The cause, without the agent's name: `not logged in`. */
  message: string;
  /** What the user can do: ``Run `codex login` ``. */
  remedy?: string;
  /** How long the provider asked us to wait. */
  retryAfterMs?: number;
}

/** Whether another try can help, for each way that a turn fails. */
export const RETRY_BY_FAILURE = {
  PROVIDER_RATE_LIMITED: 'after-backoff',
  PROVIDER_UNAVAILABLE: 'after-backoff',
  PROVIDER_EXIT: 'as-repair',
  PROVIDER_TRUNCATED: 'as-repair',
  INVALID_REPLY: 'as-repair',
  PROVIDER_MISSING: 'never',
  PROVIDER_AUTH_REQUIRED: 'never',
  PROVIDER_QUOTA_EXHAUSTED: 'never',
  PROVIDER_UNSUPPORTED: 'never',
  PROVIDER_UNSUPPORTED_OPTION: 'never',
  PROVIDER_TIMEOUT: 'never',
  PROVIDER_OUTPUT_CAP_EXCEEDED: 'never',
  HOST_RECURSION_BLOCKED: 'never',
  INTERRUPTED: 'never',
} as const;

export type FailureCode = keyof typeof RETRY_BY_FAILURE;
