import { stripVTControlCharacters } from 'node:util';
import type { Failure } from '@plenum/core';
import type { ProcessResult } from '../../system/process.js';
import { classify, isBrief, isNotice, quote, type Complaint } from './failure.js';

const STDERR_TAIL = 4000;

/**
 * The failure of a program that was stopped or never started. `undefined` if it exited by itself.
 */
export function endingFailure(
  { ending, error }: ProcessResult,
  { command, timeoutMs }: { command: string; timeoutMs: number },
): Failure | undefined {
  switch (ending) {
    case 'exited':
      return undefined;
    case 'aborted':
      return { code: 'INTERRUPTED', message: 'interrupted' };
    case 'timed-out':
      return {
        code: 'PROVIDER_TIMEOUT',
        message: `no answer within ${timeoutMs / 1000} s`,
        remedy: 'Allow more time with `--timeout`',
      };
    case 'flooded':
      return {
        code: 'PROVIDER_OUTPUT_CAP_EXCEEDED',
        message: 'it printed more than 64 MiB',
        remedy: 'See what it printed with `plenum logs`',
      };
    case 'not-started': {
      const message = `${command} could not be started (${error?.code ?? 'unknown error'})`;
      if (error?.code !== 'ENOENT' && error?.code !== 'EACCES')
        return { code: 'PROVIDER_EXIT', message };
      return {
        code: 'PROVIDER_MISSING',
        message,
        remedy: 'Check the interpreter on its first line',
      };
    }
  }
}

export function complaintFailure(complaint: Complaint, login: string): Failure {
  return classify(complaint, login) ?? { code: 'PROVIDER_EXIT', message: quote(complaint.message) };
}

/** The failure of a program that exited badly, read from what it printed last. */
export function exitFailure(result: ProcessResult, login: string): Failure {
  const { exitCode, signal, stdout } = result;
  const message = plain(`${isBrief(stdout) ? stdout : ''}\n${result.stderr.slice(-STDERR_TAIL)}`);
  const how = signal ? `ended by ${signal}` : `exited with ${exitCode ?? 'no code'}`;
  return (
    classify({ message }, login) ?? {
      code: exitCode === 127 ? 'PROVIDER_MISSING' : 'PROVIDER_EXIT',
      message: message ? `${how}: ${quote(message)}` : how,
    }
  );
}

/** The failure of a program that exited with 0, but printed a notice in place of a reply. */
export function noticeFailure(
  { stdout, stderr }: ProcessResult,
  login: string,
): Failure | undefined {
  const message = plain((stdout.trim() || stderr).slice(0, STDERR_TAIL));
  return isNotice(message) ? classify({ message }, login) : undefined;
}

function plain(text: string): string {
  return stripVTControlCharacters(text).trim();
}
