import { tmpdir } from 'node:os';
import { runProcess, type Env } from '../../system/process.js';
import { agentEnvironment } from '../command/environment.js';
import type { DiscoveredModel, Preset } from './preset.js';

const TIMEOUT_MS = 20_000;

/** The models that an installed CLI lists. None if it has no such list, or fails to give it. */
export async function discoverModels(
  { models }: Preset,
  { command, env, signal }: { command: string; env: Env; signal?: AbortSignal },
): Promise<DiscoveredModel[]> {
  if (!models) return [];
  const { exitCode, stdout } = await runProcess({
    command,
    args: models.args,
    // Away from the project, whose settings the CLI would load.
    cwd: tmpdir(),
    env: { ...agentEnvironment(env), PWD: tmpdir() },
    timeoutMs: TIMEOUT_MS,
    signal,
  });
  return exitCode === 0 ? models.read(stdout) : [];
}
