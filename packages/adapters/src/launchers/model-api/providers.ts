export interface ApiProvider {
  wire: 'anthropic' | 'openai';
  /** Absent where the user must give one. */
  baseUrl?: string;
  baseUrlVariable?: string;
  /** The provider's own endpoint refuses calls without this key. */
  keyVariable?: string;
}

const providers = {
  anthropic: {
    wire: 'anthropic',
    baseUrl: 'https://api.anthropic.com/v1',
    baseUrlVariable: 'ANTHROPIC_BASE_URL',
    keyVariable: 'ANTHROPIC_API_KEY',
  },
  openai: {
    wire: 'openai',
    baseUrl: 'https://api.openai.com/v1',
    baseUrlVariable: 'OPENAI_BASE_URL',
    keyVariable: 'OPENAI_API_KEY',
  },
  openrouter: {
    wire: 'openai',
    baseUrl: 'https://openrouter.ai/api/v1',
    baseUrlVariable: 'OPENROUTER_BASE_URL',
    keyVariable: 'OPENROUTER_API_KEY',
  },
  ollama: { wire: 'openai', baseUrl: 'http://127.0.0.1:11434/v1', baseUrlVariable: 'OLLAMA_HOST' },
  'openai-compatible': { wire: 'openai' },
} as const;

export type ApiProviderName = keyof typeof providers;

export const API_PROVIDERS: Readonly<Record<ApiProviderName, ApiProvider>> = providers;

export function isApiProvider(name: string): name is ApiProviderName {
  return Object.hasOwn(providers, name);
}
