import { askForJson, byteLength, paragraphs, readJsonReply, RETRY_BY_FAILURE } from '@plenum/core';
import { scrubSecrets, secretsIn, systemClock, totalUsage } from '@plenum/core';
import type { Agent, Failure, LaunchResult, Schema } from '@plenum/core';
import { recursionGuard } from '../launchers/command/environment.js';
import type { Env } from '../system/process.js';
import { failureEnvelope, refusalFor, successEnvelope } from './envelope.js';
import type { Envelope, Refusal, Trace } from './envelope.js';
import type { ProviderRequest } from './request.js';

const TIMEOUT_SEC = 300;
const OUTPUT_BYTES = 10 * 2 ** 20;
const FIRST_BACKOFF_MS = 1000;
const LONGEST_BACKOFF_MS = 60_000;

export interface ProviderCall {
  agent: Agent;
  request: ProviderRequest;
  schema: Schema<unknown>;
  cwd: string;
  env: Env;
  signal?: AbortSignal;
}

interface Attempt extends LaunchResult {
  stdout: string;
  stderr: string;
  bytes: { stdout: number; stderr: number; max: number };
}

/** One structured call, with as many attempts as the request allows. A failure is an envelope. */
export async function callProvider(call: ProviderCall): Promise<Envelope> {
  const made: Attempt[] = [];
  let problems: string[] = [];
  for (;;) {
    const attempt = await launch(call, made.length + 1, problems);
    made.push(attempt);
    const { failure } = attempt;
    // As in a run, a valid reply counts despite a bad exit code. After other failures it may be
    // incomplete.
    const read = !failure || failure.code === 'PROVIDER_EXIT' ? judge(attempt, call) : undefined;
    if (read && 'json' in read) return successEnvelope(read.json, traceOf(call, made, attempt));

    const refusal = failure ? refusalFor(failure.code, failure.message, failure.remedy) : read;
    const retry = failure ? RETRY_BY_FAILURE[failure.code] : 'as-repair';
    const wait = failure?.retryAfterMs ?? FIRST_BACKOFF_MS * 2 ** (made.length - 1);
    const backsOff = retry === 'after-backoff';
    const spent = made.length >= (call.request.max_attempts ?? 1);
    if (refusal && (spent || retry === 'never' || (backsOff && wait > LONGEST_BACKOFF_MS))) {
      return failureEnvelope(refusal, traceOf(call, made, attempt));
    }
    if (backsOff) await systemClock.sleep(wait, call.signal);
    else problems = read ? [read.message] : [];
  }
}

async function launch(call: ProviderCall, attempt: number, problems: string[]): Promise<Attempt> {
  const { agent, request, schema, cwd, signal } = call;
  const printed = { stdout: '', stderr: '' };
  const bytes = { stdout: 0, stderr: 0, max: request.max_output_bytes ?? OUTPUT_BYTES };
  const flooded = new AbortController();
  const turn = {
    id: 'provider-run',
    protocol: 'provider',
    kind: 'call',
    agent: agent.id,
    round: 0,
  };
  const result = await agent.launcher.launch({
    turn: { ...turn, attempt, problems, output: null, schema: schema.json ?? null, data: {} },
    prompt: paragraphs(
      request.prompt,
      askForJson(schema),
      problems.length > 0 && `Your last reply was not accepted. ${problems.join(' ')}`,
    ),
    access: 'read',
    cwd,
    timeoutMs: Math.ceil(1000 * (request.max_runtime_sec ?? TIMEOUT_SEC)),
    signal: AbortSignal.any([flooded.signal, ...(signal ? [signal] : [])]),
    onOutput(stream, text) {
      bytes[stream] += byteLength(text);
      if (bytes.stdout + bytes.stderr > bytes.max) flooded.abort();
      else printed[stream] += text;
    },
  });
  if (!flooded.signal.aborted && byteLength(result.text) <= bytes.max) {
    return { ...result, stdout: printed.stdout || result.text, stderr: printed.stderr, bytes };
  }
  const message = `it printed more than ${bytes.max} bytes`;
  const failure: Failure = { code: 'PROVIDER_OUTPUT_CAP_EXCEEDED', message };
  return { ...result, ...printed, bytes, failure };
}

function judge({ text }: Attempt, { schema }: ProviderCall): { json: unknown } | Refusal {
  if (text.trim() === '') {
    const message = 'The reply was empty.';
    return { code: 'PROVIDER_INVALID_JSON', message, terminalReason: 'missing_provider_output' };
  }
  const found: unknown[] = [];
  const check: Schema<unknown>['check'] = (value) => {
    found.push(value);
    return schema.check(value);
  };
  const read = readJsonReply(text, { ...schema, check });
  if (read.ok) return { json: read.value };
  const message = read.problems.join(' ');
  return found.length > 0
    ? { code: 'PROVIDER_SCHEMA_VALIDATION', message, terminalReason: 'schema_validation' }
    : { code: 'PROVIDER_INVALID_JSON', message, terminalReason: 'invalid_json' };
}

function traceOf({ agent, request, env }: ProviderCall, made: Attempt[], last: Attempt): Trace {
  const { relation, guard } = recursionGuard(env, agent.launcher.adapter, request.host?.max_depth);
  const scrub = (text: string): string => scrubSecrets(text, secretsIn(env));
  const { process: ran, failure } = last;
  const args = ran?.args.map(scrub) ?? [];
  return {
    provider: request.provider,
    attempts: guard === 'blocked' && !ran ? 0 : made.length,
    args,
    stdout: scrub(last.stdout),
    stderr: scrub(last.stderr) || undefined,
    model: last.model ?? agent.launcher.model,
    usage: totalUsage(made),
    diagnostics: {
      exit_classification: failure && classify(failure),
      verdict_source: last.submitted ? 'submit' : 'final_message',
      host_relation: relation,
      guard,
      redacted_command: ran && [ran.command, ...args],
      provider_exit_code: ran?.exitCode,
      provider_signal: ran?.signal,
      output_bytes: last.bytes,
      timeout_sec: request.max_runtime_sec ?? TIMEOUT_SEC,
    },
  };
}

function classify({ code }: Failure): string {
  if (code === 'INTERRUPTED') return 'interrupted';
  const classes = { 'after-backoff': 'transient', 'as-repair': 'unknown', never: 'terminal' };
  return classes[RETRY_BY_FAILURE[code]];
}
