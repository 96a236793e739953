import { delimiter, join } from 'node:path';
import { InterruptedError, scrubSecrets, secretsIn, type SandboxResult } from '@plenum/core';
import { findExecutable } from '../system/executable.js';
import { runProcess, type Env } from '../system/process.js';
import { SHOWN_CHARACTERS, shownOutput } from '../system/shown-output.js';
import { bubblewrap } from './bubblewrap.js';
import { inheritedEnvironment } from './environment.js';
import type { Confinement } from './isolation.js';
import { seatbelt } from './seatbelt.js';

/** More is kept than shown, so that a secret at the cut is still whole when it is scrubbed. */
const KEPT_BYTES = 8 * SHOWN_CHARACTERS;
const CANNOT_START = [126, 127];

const STARTED = 'plenum: started';
/**
 * A failing sandbox exits with 1, just as a failing test does. To tell them apart, stderr holds
 * only the sandbox's errors and a marker that the command started. The command's output goes to
 * stdout.
 */
const WRAPPER = `cd "$1" || exit; echo '${STARTED}' >&2; exec 2>&1; /bin/sh -c "$2"; exit $?`;

export const HOME_DIR = 'home';
export const TMP_DIR = 'tmp';

export const isolation = process.platform === 'darwin' ? seatbelt : bubblewrap;

export interface Execution extends Confinement {
  command: string;
  /** Relative to the writable folder, which also holds `HOME_DIR` and `TMP_DIR`. */
  cwd: string;
  sandboxed: boolean;
  timeoutMs: number;
  env: Env;
  signal: AbortSignal | undefined;
}

/** Runs one shell command with a clean environment, and within the bounds of time and output. */
export async function execute(execution: Execution): Promise<SandboxResult> {
  const { command, cwd, seenAt, sandboxed, timeoutMs, signal } = execution;
  const env = {
    ...inheritedEnvironment(execution.env, execution.online),
    ...{ HOME: join(seenAt, HOME_DIR), TMPDIR: join(seenAt, TMP_DIR) },
    ...{ PATH: execution.readable.path.join(delimiter), TERM: 'dumb', CI: 'true' },
  };
  const program = sandboxed ? findExecutable(isolation.program, env) : '/bin/sh';
  if (program === undefined) return notStarted(`${isolation.program} is not on PATH.`);
  const { ending, exitCode, stdout, stderr, clipped, error } = await runProcess({
    command: program,
    args: [
      ...(sandboxed ? [...isolation.args(execution), '/bin/sh'] : []),
      ...['-c', WRAPPER, 'sh', join(seenAt, cwd), command],
    ],
    ...{ cwd: '/', env, timeoutMs, signal, keepBytes: KEPT_BYTES },
  });
  if (ending === 'aborted') throw new InterruptedError();

  const secrets = secretsIn(execution.env);
  const output = shownOutput(stdout, secrets, clipped);
  if (ending === 'timed-out' || ending === 'flooded') {
    const why =
      ending === 'flooded' ? 'printed more than 64 MiB' : `took over ${timeoutMs / 1000} seconds`;
    return { status: 'timed-out', exitCode: null, output: `${output}\n[Stopped: it ${why}.]` };
  }
  if (!stderr.includes(STARTED)) {
    return notStarted(scrubSecrets(error?.message ?? stderr.trim(), secrets));
  }
  if (exitCode === null) return notStarted(`${output}\n[Its shell was killed.]`);
  if (CANNOT_START.includes(exitCode)) return { status: 'not-started', exitCode, output };
  return { status: exitCode === 0 ? 'passed' : 'failed', exitCode, output };
}

export function notStarted(output: string): SandboxResult {
  return { status: 'not-started', exitCode: null, output };
}
