import { wantsShell, type Preset, type TurnSetup } from './preset.js';

export const NO_SHELL = 'You cannot run commands, so you cannot install packages or run tests.';
const CLOSED =
  'Your shell is sandboxed, and the network is closed: you cannot install or download anything. ' +
  'Listening on a port, a unix socket and a child process with pipes may be refused too. ' +
  'Such a refusal is no defect of the code, so do not change code or tests to get round it. ' +
  'The user can open the network with `--allow-network`.';
const OPEN =
  'Your shell is sandboxed, and the network is open: you may install packages and listen on ports. ' +
  'It writes only in the workspace and $TMPDIR, so put any cache or store of packages in $TMPDIR.';

/** Tells an agent what it cannot do, so that it spends no time on finding out. */
export function withShellNote(prompt: string, limits: string | undefined): string {
  if (limits === undefined) return prompt;
  return `${prompt}\n\n# What you can run\n\n${limits} Say what you could not run or change.\n`;
}

/** Describes the turn's shell, or gives nothing if Plenum neither sandboxes nor disables it. */
export function shellLimits(preset: Preset, setup: TurnSetup): string | undefined {
  if (!wantsShell(setup.access)) return undefined;
  if (!setup.shell) return (preset.canSandbox ?? preset.deniesShell) ? NO_SHELL : undefined;
  return [setup.network ? OPEN : CLOSED, preset.sandboxNote?.(setup) ?? []].flat().join(' ');
}
