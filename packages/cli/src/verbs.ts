import type { Command } from 'commander';
import { PROTOCOLS, summaryOf } from './protocols/index.js';
import type { Context, LoadProgram } from './shell/context.js';

export interface Verb {
  /** One line for `plenum --help`. A verb without one is not listed. */
  summary?: string;
  load(): Promise<{
    register(command: Command, context: Context, load: LoadProgram): void | Promise<void>;
  }>;
}

/** The commands that work on the user's own protocols, given `--protocol`. */
export const TAKE_PROTOCOLS = [
  ...'status list resume approve answer next submit verify merge report logs chart mcp'.split(' '),
  // For the run that `--from` names.
  ...Object.entries(PROTOCOLS).map(([name, { verb }]) => verb ?? name),
];

/** Every command, in the order of `plenum --help`. Only the one that is named gets loaded. */
export const VERBS: Readonly<Record<string, Verb>> = {
  demo: {
    summary: 'Watch scripted agents deliberate in a scratch repository',
    load: () => import('./commands/demo.js'),
  },
  'demo-agent': { load: () => import('./demo/scripted-agent.js') },

  ...Object.fromEntries(
    Object.entries(PROTOCOLS).map(([name, listed]) => {
      const load = async () =>
        (await import('./commands/start.js')).startCommand((await listed.load()).table);
      return [listed.verb ?? name, { summary: summaryOf(listed), load }];
    }),
  ),

  // Any run
  status: {
    summary: 'Show where each idea stands and whose turn it is',
    load: () => import('./commands/status.js'),
  },
  list: {
    summary: 'Find past runs of every protocol, and see what they cost',
    load: () => import('./commands/list.js'),
  },
  resume: {
    summary: 'Continue a paused or interrupted run',
    load: () => import('./commands/resume.js'),
  },
  approve: {
    summary: 'Give the approval that a run is waiting for',
    load: () => import('./commands/approve.js'),
  },
  answer: {
    summary: 'Answer an escalation, ask for changes, or give direction',
    load: () => import('./commands/answer.js'),
  },
  next: {
    summary: 'Show the turns that wait to be handed in, with their prompts',
    load: () => import('./commands/next.js'),
  },
  submit: {
    summary: 'Check the reply to a turn and hand it in',
    load: () => import('./commands/submit.js'),
  },
  verify: {
    summary: 'Recompute an outcome offline and check its record',
    load: () => import('./commands/verify.js'),
  },
  report: {
    summary: 'Write a run up as one HTML file, or as markdown for a pull request',
    load: () => import('./commands/report.js'),
  },
  logs: {
    summary: 'Show what agents were asked and what they printed',
    load: () => import('./commands/logs.js'),
  },
  merge: {
    summary: 'Bring a complete idea, code and record, onto the current branch',
    load: () => import('./commands/merge.js'),
  },
  repair: {
    summary: 'Fix the format of a file whose author is unavailable, and record it',
    load: () => import('./commands/repair.js'),
  },
  abandon: { summary: 'Close an idea unfinished', load: () => import('./commands/abandon.js') },
  clean: {
    summary: 'Remove the workspaces that ended runs left behind',
    load: () => import('./commands/clean.js'),
  },

  // Agents and configuration
  init: {
    summary: 'Create the deck, and choose its transport, agents, models and efforts',
    load: () => import('./commands/init.js'),
  },
  roster: { summary: 'Show or change who deliberates', load: () => import('./commands/roster.js') },
  agents: {
    summary: 'List what each agent CLI and API can do on this machine',
    load: () => import('./commands/agents.js'),
  },
  preflight: {
    summary: 'Check that the agents are logged in and the project is ready',
    load: () => import('./commands/preflight.js'),
  },
  provider: {
    summary: 'List the providers, or make one structured call to one',
    load: () => import('./commands/provider.js'),
  },
  protocol: {
    summary: 'Check, render or publish the text of COOPERATION.md',
    load: () => import('./commands/protocol.js'),
  },
  skill: {
    summary: 'Install the skill that teaches a host agent to use Plenum',
    load: () => import('./commands/skill.js'),
  },

  // Integration
  chart: {
    summary: "Print a protocol's statechart as Mermaid",
    load: () => import('./commands/chart.js'),
  },
  completion: {
    summary: 'Print the script that completes commands in bash, zsh or fish',
    load: () => import('./commands/completion.js'),
  },
  complete: { load: () => import('./commands/complete.js') },
  mcp: {
    summary: 'Let an MCP client start and follow runs, over stdio',
    load: () => import('./commands/mcp.js'),
  },
};
