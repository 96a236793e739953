import { statSync } from 'node:fs';
import path from 'node:path';
import { LIMITS, type Failure, type LaunchRequest, type LaunchResult } from '@plenum/core';
import { orUndefined } from '../../system/files.js';
import type { ProcessResult } from '../../system/process.js';
import { knownUsage } from '../presets/json-output.js';
import type { Dialect, Invocation, Report } from '../presets/preset.js';
import type { Complaint } from './failure.js';
import { complaintFailure, endingFailure, exitFailure, noticeFailure } from './outcome.js';
import type { Start } from './program.js';
import { showLive } from './show-live.js';

/** A CLI's report may hold the reply several times over, escaped. */
const REPORT_BYTES = 8 * LIMITS.replyBytes;
const LONGEST_WATCHED_LINE = 16 * 1024;

/** Runs a program once for a turn, and reads its reply or its failure. */
export async function runCommand(
  request: LaunchRequest,
  { command, folder, run }: Start,
  invocation: Invocation,
  dialect: Dialect,
): Promise<LaunchResult> {
  const { login, read, fatalLine } = dialect;
  const { timeoutMs, prompt, live } = request;
  const { output } = request.turn;
  const { args, promptMode = 'stdin' } = invocation;
  const outputChangedAt = () =>
    output && orUndefined(() => statSync(path.join(folder.cwd, output)).ctimeMs);
  const before = outputChangedAt();
  const showing = live && showLive(live, request.onOutput, dialect);
  const { onOutput } = showing ?? request;
  const watch = fatalLine && watchOutput(onOutput, fatalLine);
  const input = promptMode === 'stdin' ? prompt : undefined;
  const result = await run(invocation, {
    input,
    keepBytes: read && REPORT_BYTES,
    onOutput,
    ...watch,
  });

  const report = read?.({ ...result, file: folder.read });
  const failure = watch?.signal.aborted
    ? complaintFailure(watch.signal.reason as Complaint, login)
    : (endingFailure(result, { command, timeoutMs }) ??
      failureAtExit(result, report, login, outputChangedAt() !== before));
  const { text = '', model, usage = {} } = report ?? { text: result.stdout };
  showing?.end(text);
  const process = { command, args, exitCode: result.exitCode, signal: result.signal };
  return { text, model, usage: knownUsage(usage), failure, process };
}

function failureAtExit(
  result: ProcessResult,
  report: Report | undefined,
  login: string,
  wroteOutput: boolean,
): Failure | undefined {
  const { error: message, truncated } = report ?? {};
  if (message !== undefined) return complaintFailure({ ...report, message }, login);
  // If the agent wrote its output file, it does not matter that its last message was cut off.
  if (truncated && !wroteOutput) {
    return { code: 'PROVIDER_TRUNCATED', message: 'the reply was cut off by the token limit' };
  }
  if (result.exitCode !== 0) return exitFailure(result, login);
  // With a report or an output file, the text is the model's, even if it reads like an error.
  return report || wroteOutput ? undefined : noticeFailure(result, login);
}

/**
 * Watches stdout, and aborts at the first fatal line. The abort's reason is that line's complaint.
 */
function watchOutput(
  passOn: LaunchRequest['onOutput'],
  fatalLine: NonNullable<Dialect['fatalLine']>,
) {
  const givingUp = new AbortController();
  let unfinished = '';
  const onOutput: LaunchRequest['onOutput'] = (stream, text) => {
    passOn?.(stream, text);
    if (stream !== 'stdout' || givingUp.signal.aborted) return;
    const lines = (unfinished + text).split('\n');
    unfinished = (lines.pop() ?? '').slice(0, LONGEST_WATCHED_LINE);
    const complaint = lines.map(fatalLine).find(Boolean);
    if (complaint) givingUp.abort(complaint);
  };
  return { signal: givingUp.signal, onOutput };
}
