import type { FailureCode } from '@plenum/core';

// The envelopes of `provider run`. Their keys and codes are those of the `consensus` tools.

export interface Refusal {
  code: string;
  message: string;
  terminalReason: string;
  /** Plenum's own error code. The envelope includes it only if it differs from `code`. */
  cause?: string;
}

/** What is known of the last attempt. All but `attempts` goes into the envelope as it is. */
export type Trace = { attempts?: number } & Record<string, unknown>;

export type Envelope = { schema_version: 'v1'; ok: boolean } & Record<string, unknown>;

export const USAGE_CODE = 'CONSENSUS_CLI_USAGE';

/** For each of a launcher's failures: the envelope's code and its terminal reason. */
const FAILURES: Record<FailureCode, [code: string, terminalReason: string]> = {
  PROVIDER_RATE_LIMITED: ['PROVIDER_EXIT', 'provider_exit_transient'],
  PROVIDER_UNAVAILABLE: ['PROVIDER_EXIT', 'provider_exit_transient'],
  PROVIDER_EXIT: ['PROVIDER_EXIT', 'provider_exit_terminal'],
  PROVIDER_QUOTA_EXHAUSTED: ['PROVIDER_EXIT', 'provider_exit_terminal'],
  INTERRUPTED: ['PROVIDER_EXIT', 'provider_exit_interrupted'],
  PROVIDER_TRUNCATED: ['PROVIDER_INVALID_JSON', 'invalid_json'],
  INVALID_REPLY: ['PROVIDER_INVALID_JSON', 'invalid_json'],
  PROVIDER_MISSING: ['PROVIDER_MISSING', 'provider_missing'],
  PROVIDER_AUTH_REQUIRED: ['PROVIDER_AUTH_REQUIRED', 'provider_auth_required'],
  PROVIDER_UNSUPPORTED: ['PROVIDER_UNSUPPORTED', 'unsupported_provider'],
  PROVIDER_UNSUPPORTED_OPTION: ['PROVIDER_UNSUPPORTED_OPTION', 'provider_unsupported_option'],
  PROVIDER_TIMEOUT: ['PROVIDER_TIMEOUT', 'provider_timeout'],
  PROVIDER_OUTPUT_CAP_EXCEEDED: ['PROVIDER_OUTPUT_CAP_EXCEEDED', 'output_cap_exceeded'],
  HOST_RECURSION_BLOCKED: ['HOST_RECURSION_BLOCKED', 'host_recursion_blocked'],
};

export function refusalFor(cause: FailureCode, problem: string, remedy?: string): Refusal {
  const [code, terminalReason] = FAILURES[cause];
  const message = [problem, remedy].flatMap((text) => text?.replace(/\.?$/, '.') ?? []).join(' ');
  return { code, message, terminalReason, cause };
}

/** `cause` is the code of the error that showed the usage to be wrong. */
export function usageRefusal(message: string, cause?: string): Refusal {
  const terminalReason = cause === 'SCHEMA_READ_FAILED' ? 'schema_read_failed' : 'usage';
  return { code: USAGE_CODE, message, terminalReason, cause };
}

export function successEnvelope(json: unknown, { attempts, ...trace }: Trace): Envelope {
  return { schema_version: 'v1', ok: true, ...trace, json, attempts: tally(attempts, 'success') };
}

/** `retryable` is false because every retry that was allowed has been made. */
export function failureEnvelope(
  { terminalReason, ...refusal }: Refusal,
  { attempts, ...trace }: Trace = {},
): Envelope {
  const cause = refusal.cause === refusal.code ? undefined : refusal.cause;
  const outcome = { cause, retryable: false, attempts: tally(attempts, terminalReason) };
  return { schema_version: 'v1', ok: false, ...refusal, ...outcome, ...trace };
}

function tally(attempts = 0, reason: string) {
  return { cli_attempts: attempts, terminal_reason: reason, retryable: false };
}
