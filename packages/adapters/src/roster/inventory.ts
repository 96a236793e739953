import { tmpdir } from 'node:os';
import { adapterNames, oneLine, resolveAgent, scrubSecrets, type AgentSpec } from '@plenum/core';
import { agentEnvironment, recursionGuard } from '../launchers/command/environment.js';
import { classify } from '../launchers/command/failure.js';
import { discoverModels } from '../launchers/presets/discovery.js';
import { findPreset } from '../launchers/presets/index.js';
import type { DiscoveredModel } from '../launchers/presets/preset.js';
import { POLICIES } from '../provider/request.js';
import { runProcess } from '../system/process.js';
import { missingKey, notInstalled } from './build-agent.js';
import { askEndpoint, isOwnServer, lacksOllama } from './endpoints.js';
import type { ProjectRoster } from './load-roster.js';
import { hasOwnCodexProvider } from './own-settings.js';
import { executableOf } from './program-settings.js';
import { isTrusted } from './trust.js';

const VERSION_TIMEOUT_MS = 10_000;
const LOGGED_OUT = /not logged in|log ?in required|authentication required|unauthori[sz]ed/i;

/** One entry of `providers`, in the form that `provider ls` and `preflight` share. */
export interface Provider {
  id: string;
  status: 'ready' | 'missing' | 'unavailable' | 'auth_required' | 'unsupported';
  capabilities: ReturnType<typeof capabilitiesOf>;
  executable?: string;
  version?: string;
  diagnostics?: { warnings?: string[]; host_relation?: string; guard?: string };
}

interface InventoryOptions {
  signal?: AbortSignal;
  /** If given, the result also says whether launching would nest agents deeper than this. */
  maxDepth?: number;
}

/** Every adapter that Plenum launches or calls itself. */
export function adapterSpecs(roster: ProjectRoster): AgentSpec[] {
  const specs = adapterNames(roster).map((name) =>
    resolveAgent(roster, { id: name, adapter: name }),
  );
  return specs.filter(({ launch }) => launch !== 'manual');
}

/** What is installed. It asks each CLI for its version and each local server for its models, and calls no model. */
export function inventory(roster: ProjectRoster, options: InventoryOptions): Promise<Provider[]> {
  return Promise.all(adapterSpecs(roster).map((spec) => inspect(spec, roster, options)));
}

export async function inspect(
  spec: AgentSpec,
  roster: ProjectRoster,
  { signal, maxDepth }: InventoryOptions,
): Promise<Provider> {
  const { problem, ...found } = await probe(spec, roster, signal);
  const { relation, guard } = recursionGuard(roster.env, spec.adapter, maxDepth);
  const isBlocked = maxDepth !== undefined && guard === 'blocked' && found.status === 'ready';
  const warning = isBlocked ? 'It would run too deep inside other agents.' : problem;
  const diagnostics = {
    ...(warning && { warnings: [warning] }),
    ...(maxDepth !== undefined && { host_relation: relation, guard }),
  };
  return {
    id: spec.id,
    ...found,
    status: isBlocked ? 'unavailable' : found.status,
    capabilities: capabilitiesOf(spec),
    diagnostics: Object.keys(diagnostics).length > 0 ? diagnostics : undefined,
  };
}

/** The models that the agent's own CLI or Ollama lists, if it is installed and trusted. */
export async function modelsOf(
  spec: AgentSpec,
  roster: ProjectRoster,
  signal?: AbortSignal,
): Promise<DiscoveredModel[]> {
  if (spec.adapter === 'ollama') {
    return (await askEndpoint(spec, roster, signal)).models.map((id) => ({ id }));
  }
  const preset = findPreset(spec.adapter);
  const command = executableOf(spec, roster);
  if (!preset || !command || !isTrusted(spec, roster)) return [];
  return discoverModels(preset, { command, env: roster.env, signal });
}

/**
 * Whether a CLI needs a ping to prove its login, because it reports none or cannot be asked. A CLI
 * that reports no login may still work with a key from its environment.
 */
export async function isLoginInDoubt(
  spec: AgentSpec,
  roster: ProjectRoster,
  signal?: AbortSignal,
): Promise<boolean> {
  const args = findPreset(spec.adapter)?.loginStatusArgs;
  const command = executableOf(spec, roster);
  if (!args || !command) return true;
  if (spec.adapter === 'codex' && (await hasOwnCodexProvider(roster))) return false;
  const env = { ...agentEnvironment(roster.env), ...spec.values.env };
  const request = { command, args, env, cwd: tmpdir(), signal, timeoutMs: VERSION_TIMEOUT_MS };
  const { stdout, stderr } = await runProcess(request);
  const message = stdout + stderr;
  const isRefused = classify({ message }, '')?.code === 'PROVIDER_AUTH_REQUIRED';
  return isRefused || /"loggedIn":\s*false/.test(message);
}

type Probe = Pick<Provider, 'status' | 'executable' | 'version'> & { problem?: string };

async function probe(spec: AgentSpec, roster: ProjectRoster, signal?: AbortSignal): Promise<Probe> {
  if (spec.launch === 'manual') return { status: 'ready' };
  if (!adapterNames(roster).includes(spec.adapter)) {
    return { status: 'unsupported', problem: `There is no adapter "${spec.adapter}".` };
  }
  if (isOwnServer(spec)) {
    const { problem } = await askEndpoint(spec, roster, signal);
    if (problem === undefined) return { status: 'ready' };
    return { status: lacksOllama(spec, roster) ? 'missing' : 'unavailable', problem };
  }
  if (spec.launch === 'api') {
    const variable = missingKey(spec, roster);
    return variable
      ? { status: 'auth_required', problem: `Set ${variable}.` }
      : { status: 'ready' };
  }
  const executable = executableOf(spec, roster);
  if (executable === undefined) {
    const { message, next = '' } = notInstalled(spec);
    return { status: 'missing', problem: `${message} ${next}` };
  }
  if (!isTrusted(spec, roster)) {
    const problem = "Its command is the project's own and not yet trusted. Run `plenum preflight`.";
    return { status: 'unavailable', executable, problem };
  }
  // Only built-in CLIs get `--version`: another program might take it for a prompt.
  const args = spec.values.versionArgs ?? (spec.builtIn ? ['--version'] : undefined);
  if (!args) return { status: 'ready', executable };

  const env = agentEnvironment(roster.env);
  const request = { command: executable, args, env, cwd: tmpdir(), signal };
  const { exitCode, stdout, stderr } = await runProcess({
    ...request,
    timeoutMs: VERSION_TIMEOUT_MS,
  });
  const [line = ''] = (stdout.trim() || stderr.trim()).split('\n');
  const said = scrubSecrets(oneLine(line)).slice(0, 200);
  if (exitCode === 0) return { status: 'ready', executable, version: said || undefined };
  const status = LOGGED_OUT.test(stdout + stderr) ? 'auth_required' : 'unavailable';
  return { status, executable, problem: `\`${args.join(' ')}\` failed: ${said || 'no output'}` };
}

function capabilitiesOf({ launch, builtIn }: AgentSpec) {
  const isApi = launch === 'api';
  return {
    schema_strategies: isApi ? ['constrained_native', 'prompt_only'] : ['prompt_only'],
    output_modes: ['stdout_json'],
    options: {
      model: true,
      effort: builtIn?.efforts?.length !== 0,
      runtime_policy: {
        permission_modes: POLICIES.permission_mode,
        sandboxes: POLICIES.sandbox,
        approval_policies: POLICIES.approval_policy,
        env_allowlist: false,
      },
    },
    supports_submit_tool: !isApi,
    supports_same_host_subprocess: !isApi,
    supports_host_native_dispatch: false,
  };
}
