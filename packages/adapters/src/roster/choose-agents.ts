import { adapterNames, agentsNamed, CLI_DEFAULT, defaultNames, plural } from '@plenum/core';
import { resolveAgent, UsageError } from '@plenum/core';
import type { AgentRecord, AgentSpec, Headcount } from '@plenum/core';
import { isInstalled } from './build-agent.js';
import type { ProjectRoster } from './load-roster.js';
import { awaitsOptIn } from './program-settings.js';

export interface Choosing extends Headcount {
  /** Ids that are in use already, and that no adapter may be given. */
  taken?: readonly string[];
}

/** The agents that the user named or, without names, those that take part by default. */
export function chooseSpecs(
  roster: ProjectRoster,
  names: readonly string[] | undefined,
  choosing: Choosing,
): AgentSpec[] {
  const isReady = (spec: AgentSpec) =>
    isInstalled(spec, roster) &&
    !awaitsOptIn(spec) &&
    (spec.launch !== 'api' || spec.values.model !== undefined);
  const choices = agentsNamed(
    roster,
    names ?? defaultNames(roster, choosing, isReady),
    choosing.taken,
  );
  if (choices.length < choosing.least) {
    const had = choices.map(({ id }) => id).join(', ');
    const found = had ? `only ${had} ${names ? 'was named' : 'was found'}` : 'none was found';
    const needed = `This needs at least ${plural(choosing.least, 'agent')}, and ${found}.`;
    throw new UsageError('TOO_FEW_AGENTS', needed, {
      next: 'Install an agent CLI (claude, codex, gemini), or name the agents: two models of one CLI (claude:opus,claude:sonnet), a model API (anthropic:MODEL, ollama:MODEL) or manual. `plenum agents list` shows what is installed.',
    });
  }
  return choices.map((choice) => resolveAgent(roster, choice));
}

/** A run's agent, with the model and effort that it began with, whatever is configured now. */
export function restoreSpec(roster: ProjectRoster, record: AgentRecord): AgentSpec {
  const { id, adapter, model = CLI_DEFAULT, effort = CLI_DEFAULT } = record;
  if (adapterNames(roster).includes(adapter))
    return resolveAgent(roster, { id, adapter, model, effort });
  throw new UsageError(
    'UNKNOWN_AGENT',
    `${id} ran on "${adapter}", which is not configured here.`,
    {
      next: `Describe it under [agents.${adapter}] in agents.toml, or resume with --replace ${id}=AGENT.`,
    },
  );
}
