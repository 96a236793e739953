import { messageOf, UsageError, type AgentSpec } from '@plenum/core';
import { endpointOf } from '../launchers/model-api/api-agent.js';
import { API_PROVIDERS } from '../launchers/model-api/providers.js';
import { listAt, textAt, valueAt } from '../launchers/presets/json-output.js';
import { findExecutable } from '../system/executable.js';
import { httpFetch } from '../system/fetch.js';
import { parseJson } from '../system/files.js';
import { providerOf } from './build-agent.js';
import type { Project } from './places.js';
import { isTrusted } from './trust.js';

const TIMEOUT_MS = 3000;

export interface Endpoint {
  /** The chat models that an Ollama runs itself, newest first. */
  models: string[];
  /** Why it cannot take a turn, and what to do. */
  problem?: string;
}

/** Whether this is a server of the user's own, which takes no key and may well not be running. */
export function isOwnServer(spec: AgentSpec): boolean {
  const key =
    spec.values.apiKeyEnv ?? (spec.builtIn && API_PROVIDERS[providerOf(spec)].keyVariable);
  return spec.launch === 'api' && !key;
}

/** Whether there is no sign of Ollama on this machine. Plenum then does not try its port. */
export function lacksOllama({ adapter, values }: AgentSpec, { env }: Project): boolean {
  const hint = values.model ?? values.baseUrl ?? (env.OLLAMA_HOST || findExecutable('ollama', env));
  return adapter === 'ollama' && !hint;
}

/** Asks a server of the user's own for its models. No model is called, and no key is sent. */
export async function askEndpoint(
  spec: AgentSpec,
  project: Project,
  signal?: AbortSignal,
): Promise<Endpoint> {
  const failed = (problem: string) => ({ models: [], problem });
  if (lacksOllama(spec, project)) {
    return failed('Install Ollama, or set OLLAMA_HOST if it runs in a container or elsewhere.');
  }
  if (!isTrusted(spec, project)) {
    return failed("Its address is the project's own and not yet trusted. Run `plenum preflight`.");
  }
  const { id, adapter, values } = spec;
  const isOllama = adapter === 'ollama';
  let origin = '';
  try {
    const options = { provider: providerOf(spec), model: '', baseUrl: values.baseUrl };
    const base = endpointOf(id, options, spec.builtIn ? project.env : {});
    origin = base.origin;
    const url = isOllama ? base.href.replace(/(?:\/v1)?$/, '/api/tags') : `${base.href}/models`;
    const signals = [AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])];
    const response = await httpFetch(url, { redirect: 'manual', signal: AbortSignal.any(signals) });
    const body = await response.text();
    if (response.status >= 500) return failed(`${origin} answered HTTP ${response.status}.`);
    // Any answer shows that the server is running, even one without a list of models.
    const listing = parseJson(body);
    const isListed = isOllama && response.ok && valueAt(listing, 'models') !== undefined;
    return isListed ? readOllama(listing, values.model) : { models: [] };
  } catch (error) {
    if (error instanceof UsageError) return failed(`${messageOf(error)} ${error.next ?? ''}`);
    const remedy = isOllama ? 'Start Ollama with `ollama serve`' : 'Start its server';
    return failed(`Nothing answers at ${origin}. ${remedy}.`);
  }
}

function readOllama(listing: unknown, wanted: string | undefined): Endpoint {
  const all = listAt(listing, 'models');
  const nameOf = (model: unknown) => textAt(model, 'name') ?? textAt(model, 'model') ?? '';
  // A cloud model would send the code away, so it is used only by name.
  const models = all
    .filter((model) => !textAt(model, 'remote_host') && canChat(model, nameOf(model)))
    .map(nameOf);
  if (wanted === undefined) {
    const problem = 'Ollama has no local chat model. Get one with `ollama pull qwen3:8b`.';
    return models.length > 0 ? { models } : { models, problem };
  }
  const spellings = [wanted, `${wanted}:latest`].map((name) => name.toLowerCase());
  if (all.some((model) => spellings.includes(nameOf(model).toLowerCase()))) return { models };
  return { models, problem: `Ollama has no model ${wanted}. Run \`ollama pull ${wanted}\`.` };
}

/** Older versions list no capabilities. */
function canChat(model: unknown, name: string): boolean {
  const capabilities = listAt(model, 'capabilities');
  if (capabilities.length > 0) return capabilities.includes('completion');
  return name !== '' && !/embed|bert/i.test(`${name} ${textAt(model, 'details.family') ?? ''}`);
}
