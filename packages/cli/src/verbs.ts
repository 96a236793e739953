import type { Command } from 'commander';
import type { Context } from './shell/context.js';

export interface Verb {
  /** One line for `plenum --help`. A verb without one is not listed. */
  summary?: string;
  load(): Promise<{ register(command: Command, context: Context): void }>;
}

/** Every command, in the order of `plenum --help`. Only the one that is named gets loaded. */
export const VERBS: Readonly<Record<string, Verb>> = {
  demo: {
    summary: 'Watch scripted agents deliberate in a scratch repository',
    load: () => import('./commands/demo.js'),
  },
  'demo-agent': { load: () => import('./demo/scripted-agent.js') },

  // Parley

  // Council

  // Decide

  // Any run

  // Agents and configuration

  // Integration
};
