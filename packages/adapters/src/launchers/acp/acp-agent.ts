import type { Readable, Writable } from 'node:stream';
import { UsageError, type Agent, type LaunchResult } from '@plenum/core';
import { bindArguments, chosen } from '../command/arguments.js';
import { endingFailure, exitFailure } from '../command/outcome.js';
import { programAgent, type ProgramOptions } from '../command/program.js';
import { findPreset } from '../presets/index.js';
import { wantsShell } from '../presets/preset.js';
import { NO_SHELL, withShellNote } from '../presets/shell-note.js';

export interface AcpAgentOptions extends ProgramOptions {
  id: string;
  /** Its name in the roster. A preset's name supplies the command and arguments. Default: `id`. */
  adapter?: string;
  /** The arguments that make it speak ACP on stdio. May hold `{model}` and `{effort}`. */
  args?: readonly string[];
}

/** A program that speaks the Agent Client Protocol. It is granted only what each turn allows. */
export function acpAgent(options: AcpAgentOptions): Agent {
  const { adapter = options.id } = options;
  const preset = findPreset(adapter);
  if (preset && !preset.acpArgs && !options.args) {
    throw new UsageError('PROVIDER_UNSUPPORTED', `${adapter} does not speak ACP by itself.`, {
      next: `Under [agents.${adapter}], name an ACP adapter for it with \`command\` and \`acp_args\`, or remove \`launch_mode\`.`,
    });
  }
  const args = bindArguments(options.args ?? preset?.acpArgs ?? [], options);
  const login = preset?.login ?? `Log in to ${options.command ?? adapter}`;
  const unbound = (value: string | undefined) =>
    args.some((arg) => arg === value || arg.endsWith(`=${value ?? ''}`))
      ? undefined
      : chosen(value);
  const choices = { model: unbound(options.model), effort: unbound(options.effort) };
  const program = { adapter, commands: preset?.commands ?? [adapter], reports: { tokens: false } };

  return programAgent(program, options, async (request, { command, env, folder, run }) => {
    const { runSession } = await import('./session.js');
    const { access, timeoutMs, live } = request;
    const limits = preset?.deniesShell && wantsShell(access) ? NO_SHELL : undefined;
    const prompt = withShellNote(request.prompt, limits);
    // A CLI does not ask permission for what its own settings allow, so the preset's settings are
    // needed over ACP too.
    const settings = preset?.invoke({ access, schema: null, shell: false, env });
    const plain = { ...settings, args };
    const turnsOffMcp = access === 'none' && !options.args;
    const invocation = (turnsOffMcp && (await preset?.withoutMcp?.(plain, env))) || plain;
    const plan = { prompt, access, cwd: folder.cwd, login, live, ...choices };
    const done = new AbortController();
    let session: Promise<LaunchResult | undefined> | undefined;
    const input = (stdin: Writable, stdout: Readable): void => {
      session = runSession(stdin, stdout, plan);
      void session.then((reply) => {
        stdin.end();
        if (reply) done.abort();
      });
    };
    const result = await run(invocation, { input, signal: done.signal });
    const failure = () =>
      endingFailure(result, { command, timeoutMs }) ?? exitFailure(result, login);
    return (await session) ?? { text: '', failure: failure() };
  });
}
