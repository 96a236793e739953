import type { RunChanges, RunHandle, RunNeeds } from '@plenum/adapters/library';
import { loadRoster, type ProjectCommand } from '@plenum/adapters/roster';
import { UsageError, type Agent } from '@plenum/core';
import { Option, type Command } from 'commander';
import { chooseAgents, keepingTo, reviveAgents, trustCommands } from '../agents/index.js';
import { withLoopBudgets } from '../agents/policies.js';
import { namedChecks, typedCommands } from '../parley/checks.js';
import { pickRun } from '../runs/pick-run.js';
import type { Context } from '../shell/context.js';
import { commaList, pairs, repeated, withRunFlags, type RunFlags } from '../shell/run-flags.js';
import { watchRun } from '../shell/watch-run.js';
import { formatPhase, formatTable, formatUsage } from '../views/format.js';
import { statusJson } from '../views/standing.js';

interface Flags extends RunFlags, Pick<RunChanges, 'exclude' | 'track' | 'merge' | 'until'> {
  participants?: string[];
  checks?: string[];
  setup?: string;
  replace?: Record<string, string>;
  model?: Record<string, string>;
  verify: boolean;
}

export function register(command: Command, context: Context): void {
  command
    .argument('[run]', 'a slug, a run id or a run directory (default: the one unfinished run)')
    .option('--replace <old=new>', "give an agent's remaining turns to another", pairs)
    .option('--model <id=model>', 'give an agent another model', pairs)
    .option('--participants <a,b>', 'Parley: who takes part in an approved candidate', commaList)
    .option('--exclude <id>', 'Parley: go on without this participant', commaList)
    .addOption(
      new Option('--track <track>', 'Parley: change the track').choices([
        'fast',
        'standard',
        'deliberation',
      ]),
    )
    .addOption(
      new Option('--until <phase>', 'Parley: where to stop').choices(['final', 'complete']),
    )
    .option('--checks <command>', 'Parley: replace the checks; repeatable', repeated)
    .option('--setup <command>', 'Parley: replace the setup command')
    .option('--merge', 'Parley: merge the pull requests once they are ready')
    .option('--no-verify', "Parley: skip the repository's commit hooks");
  withRunFlags(command).action(async (name: string | undefined, flags: Flags) => {
    const accepted: ProjectCommand[] = typedCommands(flags.checks, flags.setup);
    const run = await pickRun(context, name, ({ finished }) => !finished, {
      fetch: !flags.dryRun,
      trust: (commands) => keepingTo(context, accepted)(commands),
    });
    const changes = await changesOf(context, run, flags);
    const needs = await run.needs(changes);
    if (flags.dryRun) return showPlan(context, run, needs, changes);

    // A finished run only reports again, unless --until takes it further.
    const goesOn = !(await run.status()).finished || flags.until !== undefined;
    const agents = goesOn ? await reviveAgents(context, needs.agents) : [];
    accepted.unshift(...needs.commands);
    if (goesOn) await trustCommands(context, accepted);
    const hasLoop = goesOn && run.protocol === 'parley';
    const limits = hasLoop ? withLoopBudgets(await loadRoster(context), flags) : flags;
    await watchRun(context, limits, (options) => run.resume({ ...options, ...changes, agents }));
  });
}

async function changesOf(context: Context, run: RunHandle, flags: Flags): Promise<RunChanges> {
  const taken = (await run.needs()).agents.map(({ id }) => id);
  const replace: Record<string, Agent> = {};
  for (const [leaving, name] of Object.entries(flags.replace ?? {})) {
    const [agent] = await chooseAgents(context, [name], {
      least: 1,
      most: 1,
      taken,
      dryRun: flags.dryRun,
    });
    if (!agent) continue;
    replace[leaving] = agent;
    taken.push(agent.id);
  }
  const isUnstaffed = (await run.status()).questions.some(({ topic }) => topic === 'staffing');
  if (flags.participants && !isUnstaffed) {
    throw new UsageError(
      'UNSUPPORTED_CHANGE',
      '--participants staffs an approved candidate only.',
      {
        next: 'Approve the candidate first. In an open idea, use --replace or --exclude.',
      },
    );
  }
  const headcount = { least: 2, most: 4, dryRun: flags.dryRun };
  const participants = isUnstaffed
    ? await chooseAgents(context, flags.participants, headcount)
    : [];
  const { exclude, model: models, track, setup, merge, until } = flags;
  const checks = flags.checks && namedChecks(flags.checks);
  return {
    exclude,
    participants,
    replace,
    models,
    track,
    checks,
    setup,
    merge,
    until,
    noVerify: !flags.verify,
  };
}

async function showPlan(
  context: Context,
  run: RunHandle,
  needs: RunNeeds,
  { replace = {} }: RunChanges,
): Promise<void> {
  const status = await run.status();
  const joining = Object.values(replace).map(({ id, launcher: { adapter, model } }) => ({
    id,
    adapter,
    model,
  }));
  const agents = [...needs.agents, ...joining];
  if (context.json) {
    context.printJson({ ...statusJson(status), agents, commands: needs.commands });
    return;
  }
  const rows = [
    ['Run:', `${status.reference ?? ''} (${status.protocol}), ${formatPhase(status)}`],
    ['So far:', formatUsage(status.usage)],
    ...agents.map(({ id, adapter, model }) => [
      'Agent:',
      `${id} (${adapter}${model ? `, ${model}` : ''})`,
    ]),
    ...status.owed.map(({ agent, kind }) => ['Owed:', `${agent}: ${kind}`]),
    ...needs.commands.map(({ command }) => ['Command:', command]),
  ];
  context.print(`${formatTable(rows)}\n\nNothing was called or changed.`);
}
