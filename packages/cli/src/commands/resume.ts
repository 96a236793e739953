import {
  blindSpots,
  TRACK_NAMES,
  UsageError,
  type Agent,
  type RunChanges,
} from '@plenum/adapters/library';
import type { RunHandle, RunNeeds, RunStatus } from '@plenum/adapters/library';
import type { Command } from 'commander';
import { chooseAgents, reviveAgents, trustCommands, trustOnly } from '../agents/index.js';
import { namedChecks, typedCommands } from '../parley/checks.js';
import { networkChoice } from '../agents/network.js';
import { tableOf } from '../protocols/index.js';
import { pickRun } from '../runs/pick-run.js';
import type { Context } from '../shell/context.js';
import type { FlagsOf } from '../shell/flag-types.js';
import {
  capsUsage,
  commaList,
  limitsOf,
  pairs,
  repeated,
  RUN_FLAGS,
  withFlags,
} from '../shell/run-flags.js';
import type { RunFlags } from '../shell/run-flags.js';
import { watchRun } from '../shell/watch-run.js';
import { showDryRun, withWarnings, type DryRun } from '../views/dry-run.js';
import { agentRows, capRows, formatPhase, formatUsage } from '../views/format.js';
import { statusJson } from '../views/standing.js';

// prettier-ignore
const FLAGS = [
  ['--replace <old=new>', "give an agent's remaining turns to another", { parse: pairs }],
  ['--model <id=model>', 'give an agent another model', { parse: pairs }],
  ['--participants <a,b>', 'Parley: who takes part in an approved candidate', { parse: commaList }],
  ['--exclude <id>', 'Parley, review, panel: go on without this agent', { parse: commaList }],
  ['--track <track>', 'Parley: change the track', { choices: TRACK_NAMES }],
  ['--until <phase>', 'Parley: where to stop', { choices: ['final', 'complete'] }],
  ['--checks <command>', 'Parley: replace the checks; repeatable',
    { parse: repeated, tool: false }],
  ['--setup <command>', 'Parley: replace the setup command', { tool: false }],
  ['--merge', 'Parley: merge the pull requests once they are ready', { tool: false }],
  ['--no-verify', "Parley: skip the repository's commit hooks", { tool: false }],
  ['--allow-network', "let the agents' sandboxed shells install packages and open ports",
    { tool: false }],
  ['--no-allow-network', 'close the network again', { tool: false }],
] as const;

export const RESUME_FLAGS = [...FLAGS, ...RUN_FLAGS];

type Flags = FlagsOf<typeof FLAGS> & RunFlags;

export function register(command: Command, context: Context): void {
  withFlags(command, RESUME_FLAGS)
    .argument('[run]', 'a slug, a run id or a run directory (default: the one unfinished run)')
    .action((name: string | undefined, flags: Flags) => resumeRun(context, name, flags));
}

/** Takes a stored run of any protocol further, for this command and for MCP. */
export async function resumeRun(
  context: Context,
  name: string | undefined,
  flags: Flags,
  watch = watchRun,
): Promise<void> {
  const accepted: RunNeeds['commands'] = typedCommands(flags.checks, flags.setup);
  const run = await pickRun(context, name, ({ finished }) => !finished, {
    fetch: !flags.dryRun,
    trust: (commands) => trustOnly(context, accepted)(commands),
  });
  const changes = await changesOf(context, run, flags);
  const needs = await run.needs(changes);
  const status = await run.status();
  // A finished run only reports again, unless --until takes it further.
  const goesOn = !status.finished || flags.until !== undefined;
  const table = await tableOf(run.protocol);
  const usual = goesOn ? await table?.budget?.(context) : {};
  const limits = limitsOf(flags, { ...usual, ...needs.budget });
  if (flags.dryRun) {
    const plan = planOf(statusJson(context, status), { ...needs, ...limits }, changes);
    const staying = goesOn && capsUsage(limits) ? needs.agents : [];
    // A dry run also works where an agent is not installed.
    const found = staying.map((it) => reviveAgents(context, [it], flags).catch(() => []));
    const agents = [...(await Promise.all(found)).flat(), ...Object.values(changes.replace ?? {})];
    const unseen = (await blindSpots(limits.budget, agents)).map(({ message }) => message);
    showDryRun(context, withWarnings(plan, unseen));
    return;
  }

  const agents = goesOn ? await reviveAgents(context, needs.agents) : [];
  accepted.unshift(...needs.commands);
  if (goesOn) await trustCommands(context, accepted);
  const allowNetwork =
    goesOn && (await networkChoice(context, run.reference ?? '', flags.allowNetwork));
  const options = { ...limits, ...changes, agents, allowNetwork };
  await watch(context, (shared) => run.resume({ ...shared, ...options }), table);
}

async function changesOf(context: Context, run: RunHandle, flags: Flags): Promise<RunChanges> {
  const { dryRun, exclude, model: models, track, setup, merge, until } = flags;
  const taken = (await run.needs()).agents.map(({ id }) => id);
  const replace: Record<string, Agent> = {};
  for (const [leaving, name] of Object.entries(flags.replace ?? {})) {
    const [agent] = await chooseAgents(context, [name], { least: 1, most: 1, taken, dryRun });
    if (!agent) continue;
    replace[leaving] = agent;
    taken.push(agent.id);
  }
  const isUnstaffed = (await run.status()).questions.some(({ topic }) => topic === 'staffing');
  if (flags.participants && !isUnstaffed) {
    throw new UsageError(
      'UNSUPPORTED_CHANGE',
      '--participants staffs an approved candidate only.',
      { next: 'Approve the candidate first. In an open idea, use --replace or --exclude.' },
    );
  }
  const headcount = { least: 2, most: 4, dryRun };
  const participants = isUnstaffed
    ? await chooseAgents(context, flags.participants, headcount)
    : [];
  const checks = flags.checks && namedChecks(flags.checks);
  const noVerify = flags.verify === false;
  return { exclude, participants, replace, models, track, checks, setup, merge, until, noVerify };
}

function planOf(status: RunStatus, needs: RunNeeds, { replace = {} }: RunChanges): DryRun {
  const joining = Object.values(replace).map(({ id, launcher: { adapter, model } }) => {
    return { id, adapter, model };
  });
  const agents = [...needs.agents, ...joining];
  const { commands, budget } = needs;
  const rows = [
    ['Run:', `${status.reference ?? ''} (${status.protocol}), ${formatPhase(status)}`],
    ['So far:', formatUsage(status.usage)],
    ...capRows(budget),
    ...agentRows(agents),
    ...status.owed.map(({ agent, kind }) => ['Owed:', `${agent}: ${kind}`]),
    ...commands.map(({ command }) => ['Command:', command]),
  ];
  const json = { ...status, agents, commands, budget };
  return { json, paragraphs: [rows, 'Nothing was called or changed.'] };
}
