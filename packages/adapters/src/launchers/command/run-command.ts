import { statSync } from 'node:fs';
import path from 'node:path';
import { LIMITS, type Failure, type LaunchRequest, type LaunchResult } from '@plenum/core';
import { runProcess, type ProcessResult } from '../../system/process.js';
import type { Dialect, Invocation, Report } from '../presets/preset.js';
import type { PromptMode } from './arguments.js';
import type { Complaint } from './failure.js';
import { complaintFailure, endingFailure, exitFailure, noticeFailure } from './outcome.js';
import { fillValues, type Start } from './program.js';

/** A CLI's report may hold the reply several times over, escaped. */
const REPORT_BYTES = 8 * LIMITS.replyBytes;
const LONGEST_WATCHED_LINE = 16 * 1024;

/** Runs a program once for a turn, and reads its reply or its failure. */
export async function runCommand(
  request: LaunchRequest,
  { command, env, folder }: Start,
  invocation: Invocation & { promptMode?: PromptMode },
  dialect: Dialect,
): Promise<LaunchResult> {
  const { timeoutMs, turn } = request;
  const { args, files = {}, promptMode = 'stdin' } = invocation;
  for (const [name, text] of Object.entries(files)) folder.write(name, text);
  const outputFile = turn.output === null ? undefined : path.join(folder.cwd, turn.output);
  const before = fingerprint(outputFile);
  const watch = dialect.hopeless && watchOutput(request, dialect.hopeless);

  const result = await runProcess({
    command,
    args: args.map(folder.fill),
    cwd: folder.cwd,
    env: { ...env, ...fillValues(invocation.env, folder) },
    input: promptMode === 'stdin' ? request.prompt : undefined,
    timeoutMs,
    signal: watch?.signal ?? request.signal,
    onOutput: watch?.onOutput ?? request.onOutput,
    keepBytes: dialect.read && REPORT_BYTES,
  });

  const report = dialect.read?.({ ...result, file: folder.read });
  const complaint = watch?.complaint();
  const failure = complaint
    ? complaintFailure(complaint, dialect.login)
    : (endingFailure(result, { command, timeoutMs }) ??
      failureAtExit(result, report, dialect.login, fingerprint(outputFile) !== before));
  const text = report ? (report.text ?? '') : result.stdout;
  const process = { command, args, exitCode: result.exitCode, signal: result.signal };
  return { text, model: report?.model, usage: report?.usage, failure, process };
}

function failureAtExit(
  result: ProcessResult,
  report: Report | undefined,
  login: string,
  wroteOutput: boolean,
): Failure | undefined {
  if (report?.complaint) return complaintFailure(report.complaint, login);
  // A file that was written stands, however the message after it ends.
  if (report?.truncated && !wroteOutput) {
    return { code: 'PROVIDER_TRUNCATED', message: 'the reply was cut off by the token limit' };
  }
  if (result.exitCode !== 0) return exitFailure(result, login);
  // After a report or a written file, the message is the model's own, whatever it talks about.
  return report || wroteOutput ? undefined : noticeFailure(result, login);
}

function fingerprint(file: string | undefined): number | undefined {
  try {
    return file === undefined ? undefined : statSync(file).ctimeMs;
  } catch {
    return undefined;
  }
}

/** Stops a program at the line which shows that its own retries cannot succeed. */
function watchOutput(request: LaunchRequest, hopeless: NonNullable<Dialect['hopeless']>) {
  const givingUp = new AbortController();
  let complaint: Complaint | undefined;
  let unfinished = '';
  const onOutput: LaunchRequest['onOutput'] = (stream, text) => {
    request.onOutput?.(stream, text);
    if (stream !== 'stdout' || complaint) return;
    const lines = (unfinished + text).split('\n');
    unfinished = (lines.pop() ?? '').slice(0, LONGEST_WATCHED_LINE);
    complaint = lines.map(hopeless).find(Boolean);
    if (complaint) givingUp.abort();
  };
  const signal = AbortSignal.any([givingUp.signal, ...(request.signal ? [request.signal] : [])]);
  return { signal, onOutput, complaint: () => complaint };
}
