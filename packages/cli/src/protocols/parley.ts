import path from 'node:path';
import { manualAgent } from '@plenum/adapters';
import { MOST_ATTEMPTS, parley, planParley, UsageError } from '@plenum/adapters/library';
import type { ParleyOptions, ParleyPlan, ParleyResult } from '@plenum/adapters/library';
import { confirmRoster } from '../agents/confirm-roster.js';
import { ensureDeck, shellWarnings, trustCommands, trustOnly } from '../agents/index.js';
import { showLineup, showWarnings } from '../agents/lineup.js';
import { networkChoice } from '../agents/network.js';
import { chooseParticipants, hostHandles, type ToolFlags } from '../agents/participants.js';
import { loopBudget } from '../agents/policies.js';
import { chooseSetup } from '../agents/setup.js';
import { namedChecks, typedCommands } from '../parley/checks.js';
import { PARLEY_FLAGS, type ParleyFlags } from '../parley/flags.js';
import { rehearseBefore } from '../parley/rehearse.js';
import type { Context } from '../shell/context.js';
import { readFileArgument } from '../shell/input.js';
import { agentRows } from '../views/format.js';
import type { DryRun } from '../views/dry-run.js';
import { defineTable } from './table.js';

export const table = defineTable<ParleyFlags & ToolFlags, ParleyOptions, ParleyResult>({
  protocol: parley,
  examples: [
    [
      'A change designed, built and reviewed',
      'plenum run "TASK" --checks "npm test"',
      '`parley-deck/ideas/SLUG/`, and the branch `feature/SLUG`',
    ],
    ['Their own plan checked and built', 'plenum run --plan FILE --track fast', 'The same'],
    ['Only the design', 'plenum run "TASK" --until final', '`FINAL.md` in that folder'],
  ],
  argument: [
    '[task]',
    'the change to design and build, or - for stdin (default: the title of --plan)',
  ],
  flags: PARLEY_FLAGS,
  // A full ping would delay the tool's reply. A named agent that cannot start fails at its first
  // turn.
  toolFlags: { quickPing: true },
  budget: loopBudget,
  demo: () => import('../demo/parley.js'),

  async prepare(context, flags, task = '') {
    const userPlan = await readPlan(context, flags.plan);
    const files = flags.context?.map((file) => path.resolve(context.cwd, file));
    const confirmed = await confirmRoster(context, flags, () =>
      // Only the task is checked here, so any two agents will do.
      planParley({
        ...{ cwd: context.root, env: context.env, task, plan: userPlan, context: files },
        ...{ slug: flags.slug, until: 'final', participants: [manualAgent('a'), manualAgent('b')] },
      }),
    );
    const { team, roster, specs, defaults, pings, settle } = await chooseParticipants(
      context,
      flags,
      confirmed,
    );
    const { slug, track, until, deadline, solo, base, merge } = flags;
    const { strictGate, autoImplement, requireModelDiversity } = flags;
    const options = {
      ...{ cwd: context.root, env: context.env, task, plan: userPlan, ...team },
      ...{ slug, track, until, deadline, solo, base, merge },
      ...{ strictGate, autoImplement, requireModelDiversity },
      context: files,
      speed: flags.speed,
      checks: namedChecks(flags.checks ?? []),
      branchPrefix: flags.branchPrefix ?? defaults.branchPrefix,
      record: confirmed.record,
      translate: flags.translate,
      noVerify: !flags.verify,
      commitTemplate: defaults.commitTemplate,
      commitAuthor: defaults.commitAuthor,
    };
    const plan = await planParley(options);
    showLineup(context, roster, specs);
    const limits = until ? [] : await shellWarnings(specs, roster, flags.allowNetwork);
    showWarnings(context, limits);
    return {
      options,
      dryRun: () => Promise.resolve(dryRun(plan, userPlan !== undefined)),
      async start(run) {
        // Show these now. The run would show them only after the ping, which costs money.
        const early = pings ? plan.warnings : [];
        showWarnings(context, early);
        // With `--json` they are events as well.
        if (!context.json) for (const warning of early) context.warned.add(warning);
        const setup = await chooseSetup(context, options, flags.setup);
        const typed = typedCommands(flags.checks, setup);
        await trustCommands(context, typed);
        const idea = { ...options, setup, trust: trustOnly(context, typed) };
        // With a branch of its own, the kickoff makes the deck there.
        const discardDeck =
          options.record === 'branch' ? undefined : await ensureDeck(context, confirmed.choices);
        try {
          const rehearsal = { ...idea, slug: plan.slug };
          const check = () => settle((others) => planParley({ ...options, ...others }));
          const ready = {
            ...idea,
            ...(await (pings ? rehearseBefore(context, rehearsal, check) : check())),
          };
          const allowNetwork = await networkChoice(context, plan.slug, flags.allowNetwork === true);
          confirmed.save?.();
          await run({ ...ready, allowNetwork, handles: hostHandles(roster, ready.participants) });
        } catch (error) {
          discardDeck?.();
          throw error;
        }
      },
    };
  },
});

async function readPlan(context: Context, file: string | undefined) {
  if (file === undefined) return undefined;
  if (file === '-' && context.stdin.readableEnded) {
    throw new UsageError('USAGE', 'The task and the plan cannot both come from standard input.', {
      next: 'Give the task as an argument, or leave it out if the plan has a title.',
    });
  }
  return readFileArgument(context, file, 'plan');
}

function dryRun(plan: ParleyPlan, hasUserPlan: boolean): DryRun {
  const { slug, track, fewestCalls: least, mostTurns: most } = plan;
  const agents = plan.agents.map(({ id, adapter, model }) => ({ id, adapter, model }));
  const calls = { calls_per_round: agents.length, least_calls: least, most_calls: most };
  const json = { schemaVersion: 1, protocol: 'parley', slug, track, agents, ...calls };
  const inAll = `${least} in all if nobody objects, ${most} at this track's caps`;
  const onBlock = track === 'fast' ? ' on the standard track, at its cost' : '';
  const rows = [
    ['Idea:', `${slug}, on the ${track} track`],
    ...(hasUserPlan ? [['Plan:', `your own; a block opens round 1${onBlock}`]] : []),
    ...agentRows(agents),
    ['Calls:', `${agents.length} a round; ${inAll}`],
    ['Retries:', `a call that fails is made up to ${MOST_ATTEMPTS} times; --max-calls counts each`],
  ];
  const paragraphs = [rows, 'Nothing was called or changed.'];
  return {
    json: { ...json, most_attempts_per_call: MOST_ATTEMPTS },
    paragraphs,
    warnings: plan.warnings,
  };
}
