import path from 'node:path';
import { UsageError, type Agent, type AgentSpec } from '@plenum/core';
import { acpAgent } from '../launchers/acp/acp-agent.js';
import { commandAgent } from '../launchers/command/command-agent.js';
import { manualAgent } from '@plenum/core';
import { apiAgent } from '../launchers/model-api/api-agent.js';
import { API_PROVIDERS, isApiProvider } from '../launchers/model-api/providers.js';
import type { ApiProviderName } from '../launchers/model-api/providers.js';
import { findPreset } from '../launchers/presets/index.js';
import { presetAgent } from '../launchers/presets/preset-agent.js';
import { launchSummary } from './launch-summary.js';
import type { Project } from './places.js';
import { argumentOptions, effectiveOf, executableOf } from './program-settings.js';

/** Makes the agent, or throws a `UsageError` that says what is missing. It launches nothing. */
export function buildAgent(spec: AgentSpec, project: Project, maxDepth?: number): Agent {
  const agent = launchable(spec, project, maxDepth);
  const { cli, backend } = launchSummary(spec, project);
  // The record is committed, so it gets the program's name and not this machine's path.
  const program = path.isAbsolute(cli) ? path.basename(cli) : undefined;
  const adapter = spec.launch === 'manual' ? 'manual' : spec.adapter;
  return {
    ...agent,
    pricing: spec.values.pricing,
    launcher: { ...agent.launcher, adapter, program, backend, speed: spec.values.speed },
  };
}

function launchable(spec: AgentSpec, project: Project, maxDepth?: number): Agent {
  const { id, adapter, values, timeouts } = spec;
  if (spec.launch === 'manual') return manualAgent(id, { model: values.model });
  if (spec.launch === 'api') return modelApiAgent(spec, project);

  const command = executableOf(spec, project);
  if (command === undefined) throw notInstalled(spec);
  const preset = findPreset(adapter);
  const { model, effort } = effectiveOf(spec);
  const shared = { id, command, timeouts, maxDepth, env: project.env, extraEnv: values.env };
  if (spec.launch === 'acp') {
    const choices = { model: values.model, effort: values.effort, profile: values.profile };
    return acpAgent({ ...shared, ...choices, adapter, args: values.acpArgs });
  }
  const options = { ...argumentOptions(spec), ...shared };
  // For a preset, record only the model and effort that its arguments really pass. For any other
  // program, trust the configured model.
  if (preset) return presetAgent(preset, { ...options, model, effort });
  return commandAgent({ ...options, adapter, model: values.model ?? model });
}

export function providerOf({ adapter, values }: AgentSpec): ApiProviderName {
  if (isApiProvider(adapter)) return adapter;
  return values.api === 'anthropic' ? 'anthropic' : 'openai-compatible';
}

/** The variable that a model API needs for its key, if that is not set. */
export function missingKey(spec: AgentSpec, { env }: Project): string | undefined {
  const { keyVariable, baseUrlVariable = '' } = API_PROVIDERS[providerOf(spec)];
  const isVendors = !spec.values.baseUrl && !env[baseUrlVariable];
  const variable = spec.values.apiKeyEnv ?? (isVendors ? keyVariable : undefined);
  return variable && !env[variable]?.trim() ? variable : undefined;
}

/** Whether the agent can be reached, as far as that shows without launching it. */
export function isInstalled(spec: AgentSpec, project: Project): boolean {
  if (spec.launch === 'manual') return true;
  if (spec.launch === 'api') return missingKey(spec, project) === undefined;
  return executableOf(spec, project) !== undefined;
}

function modelApiAgent(spec: AgentSpec, project: Project): Agent {
  const { id, adapter, timeouts, builtIn } = spec;
  const { model, effort, baseUrl, apiKeyEnv, maxOutputTokens } = spec.values;
  if (model === undefined) {
    const usual = API_PROVIDERS[providerOf(spec)].usualModels?.[0];
    const example = builtIn && usual ? ` (such as ${adapter}:${usual})` : '';
    throw new UsageError('MODEL_REQUIRED', `${id} is a model API, and has no model.`, {
      next: `Name it as ${adapter}:MODEL${example}, or set \`model\` under [agents.${adapter}] in agents.toml.`,
    });
  }
  const variable = missingKey(spec, project);
  if (variable) {
    throw new UsageError(
      'PROVIDER_AUTH_REQUIRED',
      `${id} needs a key, and ${variable} is not set.`,
      {
        next: `Set ${variable} to your API key, or name other agents.`,
      },
    );
  }
  const { launcher } = apiAgent({
    provider: providerOf(spec),
    ...{ id, model, effort, baseUrl, apiKeyEnv, maxOutputTokens },
    system: spec.values.system,
    temperature: spec.values.temperature,
    seesImages: spec.values.seesImages,
    // An endpoint of the user's own gets no vendor's key unless it is told which.
    env: builtIn || apiKeyEnv ? project.env : {},
  });
  return { id, timeouts, launcher };
}

export function notInstalled({ id, adapter, values }: AgentSpec): UsageError {
  const names = values.commands ?? [adapter];
  const where = names.some((name) => name.includes('/')) ? 'an executable file' : 'on PATH';
  return new UsageError(
    'PROVIDER_MISSING',
    `${id} is not installed: ${names.join(' or ')} is not ${where}.`,
    {
      next: `Install it, set its \`command\` under [agents.${adapter}] in agents.toml, or name other agents. \`plenum agents list\` shows what is installed.`,
    },
  );
}
