export interface ApiProvider {
  wire: 'anthropic' | 'openai';
  /** Absent where the user must give one. */
  baseUrl?: string;
  baseUrlVariable?: string;
  /** The provider's own endpoint refuses calls without this key. */
  keyVariable?: string;
  /** The models to offer a user who has set only this provider's key, best first. */
  usualModels?: readonly string[];
}

const providers = {
  anthropic: {
    wire: 'anthropic',
    baseUrl: 'https://api.anthropic.com/v1',
    baseUrlVariable: 'ANTHROPIC_BASE_URL',
    keyVariable: 'ANTHROPIC_API_KEY',
    usualModels: ['claude-sonnet-5-5', 'claude-opus-5-5'],
  },
  openai: {
    wire: 'openai',
    baseUrl: 'https://api.openai.com/v1',
    baseUrlVariable: 'OPENAI_BASE_URL',
    keyVariable: 'OPENAI_API_KEY',
    usualModels: ['gpt-5.4', 'gpt-5.5'],
  },
  openrouter: {
    wire: 'openai',
    baseUrl: 'https://openrouter.ai/api/v1',
    baseUrlVariable: 'OPENROUTER_BASE_URL',
    keyVariable: 'OPENROUTER_API_KEY',
    usualModels: ['anthropic/claude-sonnet-5.5', 'openai/gpt-5.4'],
  },
  ollama: { wire: 'openai', baseUrl: 'http://127.0.0.1:11434/v1', baseUrlVariable: 'OLLAMA_HOST' },
  'openai-compatible': { wire: 'openai' },
} as const;

export type ApiProviderName = keyof typeof providers;

export const API_PROVIDERS: Readonly<Record<ApiProviderName, ApiProvider>> = providers;

export function isApiProvider(name: string): name is ApiProviderName {
  return Object.hasOwn(providers, name);
}
