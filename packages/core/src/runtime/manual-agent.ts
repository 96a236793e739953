import type { Agent } from '../engine/launcher.js';

/** An agent that is never launched: a person or a host agent takes its turns with `submit`. */
export function manualAgent(id: string, { model }: { model?: string } = {}): Agent {
  const message = 'it is manual, and its turns are handed in';
  return {
    id,
    launcher: {
      adapter: 'manual',
      model,
      delivery: 'outside',
      launch: () =>
        Promise.resolve({ text: '', failure: { code: 'PROVIDER_UNSUPPORTED', message } }),
    },
  };
}
