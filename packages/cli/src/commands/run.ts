import path from 'node:path';
import { parley, planParley, type ParleyOptions } from '@plenum/adapters/library';
import { loadRoster } from '@plenum/adapters/roster';
import { defaultsOf, forcedDeliberation, TRACK_NAMES, TRACKS } from '@plenum/core';
import type { DefaultsConfig, Track } from '@plenum/core';
import { Option, type Command } from 'commander';
import { ensureDeck, keepingTo, trustCommands } from '../agents/index.js';
import { showLineup } from '../agents/lineup.js';
import { isPingOff, withLoopBudgets } from '../agents/policies.js';
import { hostHandles } from '../parley/host-handles.js';
import { namedChecks, typedCommands } from '../parley/checks.js';
import { showPlan } from '../parley/plan-view.js';
import { rehearseBefore } from '../parley/rehearse.js';
import { chooseSetup } from '../parley/setup.js';
import { callRoll, chooseStaff, type Staff } from '../parley/staff.js';
import type { Context } from '../shell/context.js';
import { readTextArgument } from '../shell/input.js';
import { commaList, pairs, repeated, withRunFlags, type RunFlags } from '../shell/run-flags.js';
import { watchRun } from '../shell/watch-run.js';

interface Flags extends RunFlags {
  slug?: string;
  participants?: string[];
  agents?: string[];
  observer?: string[];
  ping: boolean;
  track?: Track;
  checks?: string[];
  setup?: string | false;
  context?: string[];
  until?: 'final';
  drafter?: string;
  implementer?: string;
  role?: Record<string, string>;
  deadline?: string;
  strictGate?: boolean;
  autoImplement?: boolean;
  requireModelDiversity?: boolean;
  solo?: string;
  base?: string;
  branchPrefix?: string;
  merge?: boolean;
  verify: boolean;
}

export function register(command: Command, context: Context): void {
  command
    .argument('[task]', 'the change to design and build, or - to read it from stdin')
    .option('--slug <slug>', "the idea's name (default: from the task)")
    .option(
      '--participants <a,b>',
      'who takes part (default: the roster, or the installed CLIs)',
      commaList,
    )
    .addOption(
      new Option('--agents <a,b>')
        .argParser<string[]>(commaList)
        .conflicts('participants')
        .hideHelp(),
    )
    .addOption(
      new Option('--track <track>', 'how much ceremony (default: standard)').choices(TRACK_NAMES),
    )
    .option('--checks <command>', 'a command that must pass on the code; repeatable', repeated)
    .option('--setup <command>', 'prepares a fresh copy of the project, such as `npm ci`')
    .option('--no-setup', 'use no such command, although a lockfile suggests one')
    .option(
      '--context <path>',
      'copy a file, or the files of a folder, into the task; repeatable',
      repeated,
    )
    .addOption(new Option('--until <phase>', 'stop once the design is signed').choices(['final']))
    .option('--drafter <id>', 'who drafts (default: the first to deliver round 1)')
    .option('--implementer <id>', 'who implements (default: the drafter)')
    .option('--role <id=lens>', 'give a participant a point of view; repeatable', pairs)
    .option('--deadline <date>', 'after this day you may exclude a silent manual participant')
    .option('--strict-gate', 'complete only after a review with no finding at all')
    .option('--auto-implement', 'build and complete without approvals, under stricter rules')
    .option('--require-model-diversity', "escalate if all reviewers share the implementer's family")
    .option(
      '--observer <id>',
      'hear this agent after each round, without a vote; repeatable',
      commaList,
    )
    .option('--no-ping', 'do not first check that the agents are logged in')
    .option('--solo <reason>', 'allow one participant, and record why')
    .option('--branch-prefix <prefix>', "before the slug in the code's branch (default: feature/)")
    .option('--base <branch>', "on a forge: the branch to merge into (default: the remote's own)")
    .option('--merge', 'on a forge: merge each pull request once it is ready')
    .option('--no-verify', "skip the repository's commit hooks");
  withRunFlags(command).action(async (argument: string | undefined, flags: Flags) => {
    const task = await readTextArgument(context, argument, 'task');
    const roster = await loadRoster(context);
    const names = flags.participants ?? flags.agents;
    const track = forcedDeliberation(flags.slug ?? '', flags)
      ? 'deliberation'
      : (flags.track ?? 'standard');
    const { specs, ...staff } = await chooseStaff(context, roster, track, { ...flags, names });
    const options = optionsOf(context, task, flags, staff, defaultsOf(roster));
    const plan = await planParley(options);
    showLineup(context, roster, specs);
    if (flags.dryRun) {
      showPlan(context, plan);
      return;
    }

    const setup = await chooseSetup(context, options, flags.setup);
    const typed = typedCommands(flags.checks, setup);
    await trustCommands(context, typed);
    const pings = flags.ping && TRACKS[track].pingsFirst && !isPingOff(roster);
    const idea = { ...options, setup, trust: keepingTo(context, typed) };
    const discardDeck = await ensureDeck(context);
    try {
      const rehearsal = { ...idea, ...staff, slug: plan.slug };
      const [present, rehearsed] = pings
        ? await rehearseBefore(context, rehearsal, () => callRoll(context, staff))
        : [staff, {}];
      const handles = hostHandles(roster, present.participants);
      await watchRun(context, withLoopBudgets(roster, flags), (run) =>
        parley({ ...withOnly(present, idea), ...rehearsed, handles, ...run }),
      );
    } catch (error) {
      discardDeck();
      throw error;
    }
  });
}

function optionsOf(
  context: Context,
  task: string,
  flags: Flags,
  staff: Staff,
  defaults: DefaultsConfig,
): ParleyOptions & { task: string } {
  const { participants } = staff;
  const names = flags.participants ?? flags.agents;
  const usualImplementer = participants.find(
    ({ id, launcher }) => id === defaults.implementer && launcher.delivery !== 'reply',
  );
  // `--drafter claude` means the participant that was named so, whatever id it got.
  const idOf = (name: string): string =>
    participants.some(({ id }) => id === name)
      ? name
      : (participants[names?.indexOf(name) ?? -1]?.id ?? name);
  const { checks = [], drafter, implementer, role = {} } = flags;
  return {
    cwd: context.root,
    env: context.env,
    task,
    ...staff,
    context: flags.context?.map((file) => path.resolve(context.cwd, file)),
    slug: flags.slug,
    track: flags.track,
    until: flags.until,
    checks: namedChecks(checks),
    drafter: drafter && idOf(drafter),
    implementer: implementer ? idOf(implementer) : usualImplementer?.id,
    roles: Object.fromEntries(Object.entries(role).map(([name, lens]) => [idOf(name), lens])),
    deadline: flags.deadline,
    strictGate: flags.strictGate,
    autoImplement: flags.autoImplement,
    requireModelDiversity: flags.requireModelDiversity,
    solo: flags.solo,
    base: flags.base,
    branchPrefix: flags.branchPrefix ?? defaults.branchPrefix,
    merge: flags.merge,
    noVerify: !flags.verify,
    commitTemplate: defaults.commitTemplate,
  };
}

/** The duties and lenses of a participant that the user left out lapse with it. */
function withOnly(staff: Staff, options: ParleyOptions): ParleyOptions {
  const kept = (name?: string) => staff.participants.find(({ id }) => id === name)?.id;
  const roles = Object.fromEntries(Object.entries(options.roles ?? {}).filter(([id]) => kept(id)));
  const duties = { drafter: kept(options.drafter), implementer: kept(options.implementer) };
  return { ...options, ...staff, ...duties, roles };
}
