import { execFile } from 'node:child_process';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { PlenumError } from '@plenum/adapters/library';
import { messageOf } from '@plenum/core/text';
import fs from 'fs-extra';
import type { Host } from '../shell/context.js';
import type { Scenario } from './scenario.js';

/** Builds a scratch repository, and an environment that knows only the scripted agents. */
export async function buildStage(
  host: Host,
  protocol: string,
  scenario: Scenario,
): Promise<Pick<Host, 'cwd' | 'env'>> {
  const stage = await fs.realpath(await fs.mkdtemp(path.join(os.tmpdir(), 'plenum-demo-')));
  const cwd = path.join(stage, 'project');
  const home = path.join(stage, 'home');
  const inherited = Object.entries(host.env).filter(
    ([name]) => !/^(GIT|PARLEY|PLENUM|CONSENSUS)_/.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    HOME: home,
    XDG_CONFIG_HOME: home,
    PARLEY_HOME: home,
    GIT_CONFIG_NOSYSTEM: '1',
  };

  await fs.outputFile(path.join(home, 'agents.toml'), roster(host.bin, protocol, scenario.agents));
  await fs.ensureDir(cwd);
  const write = async (files: Scenario['uncommitted'] = {}) => {
    for (const [name, text] of Object.entries(files))
      await fs.outputFile(path.join(cwd, name), text);
  };
  await write(scenario.files);

  const git = (...args: string[]) => promisify(execFile)('git', args, { cwd, env });
  try {
    await git('init', '--quiet', '--initial-branch=main');
    await git('config', 'user.name', 'Plenum demo');
    await git('config', 'user.email', 'demo@plenum.invalid');
    await git('add', '--all');
    await git('commit', '--quiet', '--allow-empty', '--message=Start the project');
  } catch (cause) {
    await fs.remove(stage);
    throw new PlenumError(
      'GIT_FAILED',
      `The demo could not make its repository: ${messageOf(cause)}`,
      {
        next: 'Install git 2.28 or later, and put it on PATH.',
        cause,
      },
    );
  }
  await write(scenario.uncommitted);
  return { cwd, env };
}

/** A JSON string or array of strings is also valid TOML. */
function roster(bin: string, protocol: string, agents: readonly string[]): string {
  return [
    '[agents.scripted]',
    `command = ${JSON.stringify(process.execPath)}`,
    `headless_args = ${JSON.stringify([bin, 'demo-agent', protocol])}`,
    'prompt_mode = "stdin"',
    ...agents.map((id) => `\n[roster.${id}]\nadapter = "scripted"`),
    '',
  ].join('\n');
}
