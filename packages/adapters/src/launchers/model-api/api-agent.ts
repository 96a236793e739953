import { UsageError, type Agent } from '@plenum/core';
import type { Environment } from '@plenum/core';
import { modelLauncher, type ModelAgentOptions } from './model-agent.js';
import { API_PROVIDERS, isApiProvider, type ApiProviderName } from './providers.js';
import { WIRES } from './wires.js';

const OLLAMA_PORT = '11434';

export interface ApiAgentOptions extends Omit<ModelAgentOptions, 'providerOptions'> {
  provider: ApiProviderName;
  model: string;
  /** Defaults to `provider:model`. */
  id?: string;
  effort?: string;
  /** Replaces the provider's own endpoint. `openai-compatible` needs it. */
  baseUrl?: string;
  /** The variable that holds the key, if not the provider's usual one. */
  apiKeyEnv?: string;
  /** The only place where a key is looked for. Defaults to `process.env`. */
  env?: Environment;
}

/** An agent that is a model behind Anthropic's API, Ollama's or an OpenAI-compatible one. */
export function apiAgent(options: ApiAgentOptions): Agent {
  const { provider, model, effort, env = process.env, id = `${provider}:${model}` } = options;
  if (!isApiProvider(provider) || !model) {
    throw new UsageError('INVALID_AGENT', `${id} needs a known provider and a model.`, {
      next: `Name it as PROVIDER:MODEL, with one of ${Object.keys(API_PROVIDERS).join(', ')}.`,
    });
  }
  const { wire, baseUrl: ownUrl, keyVariable: usualVariable } = API_PROVIDERS[provider];
  const url = endpointOf(id, options, env);
  const keyVariable = options.apiKeyEnv ?? usualVariable;
  const key = (keyVariable && env[keyVariable]?.trim()) || undefined;
  const needsKey = options.apiKeyEnv !== undefined || (url.href === ownUrl && !!usualVariable);
  const isOllama = provider === 'ollama' || (wire === 'openai' && url.port === OLLAMA_PORT);

  const launcher = modelLauncher({
    ...options,
    key,
    keyVariable,
    origin: url.origin,
    toGetModel: isOllama ? `Run \`ollama pull ${model}\`, or check the model's name` : undefined,
    ...WIRES[isOllama ? 'ollama' : wire]({ baseURL: url.href, model, apiKey: key, effort }),
  });
  // Node's error for an invalid header quotes its value, so a malformed key must never be sent.
  if ((key === undefined && needsKey) || /[^\x21-\x7e]/.test(key ?? ''))
    launcher.launch = () => Promise.resolve(keyFailure(keyVariable ?? '', key));
  return { id, pricing: options.pricing, launcher: { ...launcher, adapter: provider, effort } };
}

function keyFailure(variable: string, key: string | undefined) {
  const message = `${variable} ${key === undefined ? 'is not set' : 'holds characters that no key has'}`;
  const remedy = `Set ${variable} to your API key`;
  return { text: '', failure: { code: 'PROVIDER_AUTH_REQUIRED', message, remedy } } as const;
}

export function endpointOf(
  id: string,
  { provider, baseUrl }: ApiAgentOptions,
  env: Environment,
): URL {
  const { wire, baseUrl: ownUrl, baseUrlVariable } = API_PROVIDERS[provider];
  const given = baseUrl ?? ((baseUrlVariable && env[baseUrlVariable]) || ownUrl) ?? '';
  // OLLAMA_HOST is usually a bare host, with or without a port.
  const isBareHost = provider === 'ollama' && !given.includes('://');
  const href = isBareHost ? `http://${given}` : given;
  const url = URL.canParse(href) ? new URL(href) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    const source = baseUrl === undefined && baseUrlVariable ? baseUrlVariable : 'its base URL';
    throw new UsageError('INVALID_BASE_URL', `${id} has no usable base URL.`, {
      next: `Set ${source} to an http or https address with no password or query, such as http://127.0.0.1:8080/v1.`,
    });
  }
  if (isBareHost) url.port ||= OLLAMA_PORT;
  const path = url.pathname.replace(/\/$/, '');
  // Anthropic's own clients take the address without its version.
  const lacksVersion = wire === 'anthropic' ? !path.endsWith('/v1') : path === '';
  url.pathname = lacksVersion ? `${path}/v1` : path;
  return url;
}
