import path from 'node:path';
import { MOST_ATTEMPTS, parley, planParley, TRACK_NAMES } from '@plenum/adapters/library';
import type { ParleyOptions, ParleyPlan, ParleyResult } from '@plenum/adapters/library';
import { ensureDeck, trustCommands, trustOnly } from '../agents/index.js';
import { showLineup } from '../agents/lineup.js';
import { chooseParticipants, hostHandles, type ParticipantFlags } from '../agents/participants.js';
import { loopBudget } from '../agents/policies.js';
import { chooseSetup } from '../agents/setup.js';
import { namedChecks, typedCommands } from '../parley/checks.js';
import { rehearseBefore } from '../parley/rehearse.js';
import { commaList, pairs, repeated } from '../shell/run-flags.js';
import { agentRows } from '../views/format.js';
import type { DryRun } from '../views/dry-run.js';
import { defineTable } from './table.js';

type Passed = 'until' | 'deadline' | 'requireModelDiversity' | 'base' | 'branchPrefix' | 'merge';

interface Flags extends ParticipantFlags, Pick<ParleyOptions, Passed> {
  checks?: string[];
  setup?: string | false;
  context?: string[];
  verify: boolean;
}

export const table = defineTable<Flags, ParleyOptions, ParleyResult>({
  protocol: parley,
  examples: [
    [
      'A change designed, built and reviewed',
      'plenum run "TASK" --checks "npm test"',
      '`parley-deck/ideas/SLUG/`, and the branch `feature/SLUG`',
    ],
    ['Only the design', 'plenum run "TASK" --until final', '`FINAL.md` in that folder'],
  ],
  argument: ['[task]', 'the change to design and build, or - to read it from stdin'],
  // prettier-ignore
  flags: [
    ['--slug <slug>', "the idea's name (default: from the task)", { tool: 'text' }],
    ['--participants <a,b>', 'who takes part (default: the roster, or the installed CLIs)',
      { parse: commaList, tool: 'agents' }],
    ['--agents <a,b>', '', { parse: commaList, conflicts: 'participants' }],
    ['--track <track>', 'how much ceremony (default: standard)',
      { choices: TRACK_NAMES, tool: 'text' }],
    ['--checks <command>', 'a command that must pass on the code; repeatable',
      { parse: repeated, tool: 'text' }],
    ['--setup <command>', 'prepares a fresh copy of the project, such as `npm ci`'],
    ['--no-setup', 'use no such command, although a lockfile suggests one'],
    ['--context <path>', 'copy a file, or the files of a folder, into the task; repeatable',
      { parse: repeated, tool: 'inputs' }],
    ['--until <phase>', 'stop once the design is signed', { choices: ['final'], tool: 'text' }],
    ['--drafter <id>', 'who drafts (default: the first to deliver round 1)'],
    ['--implementer <id>', 'who implements (default: the drafter)'],
    ['--role <id=lens>', 'give a participant a point of view; repeatable', { parse: pairs }],
    ['--deadline <date>', 'after this day you may exclude a silent manual participant'],
    ['--strict-gate', 'complete only after a review with no finding at all'],
    ['--auto-implement', 'build and complete without approvals, under stricter rules'],
    ['--require-model-diversity', "escalate if all reviewers share the implementer's family"],
    ['--observer <id>', 'hear this agent after each round, without a vote; repeatable',
      { parse: commaList }],
    ['--no-ping', 'do not first check that the agents are logged in'],
    ['--solo <reason>', 'allow one participant, and record why'],
    ['--branch-prefix <prefix>', "before the slug in the code's branch (default: feature/)"],
    ['--base <branch>', "on a forge: the branch to merge into (default: the remote's own)"],
    ['--merge', 'on a forge: merge each pull request once it is ready'],
    ['--no-verify', "skip the repository's commit hooks"],
  ],
  // A ping would hold the reply up. A dead agent shows at its first turn instead.
  toolFlags: { ping: false },
  budget: loopBudget,
  demo: () => import('../demo/parley.js'),

  async prepare(context, flags, task = '') {
    const { team, roster, specs, defaults, ping } = await chooseParticipants(context, flags);
    const { slug, track, until, deadline, solo, base, merge } = flags;
    const { strictGate, autoImplement, requireModelDiversity } = flags;
    const options = {
      ...{ cwd: context.root, env: context.env, task, ...team },
      ...{ slug, track, until, deadline, solo, base, merge },
      ...{ strictGate, autoImplement, requireModelDiversity },
      context: flags.context?.map((file) => path.resolve(context.cwd, file)),
      checks: namedChecks(flags.checks ?? []),
      branchPrefix: flags.branchPrefix ?? defaults.branchPrefix,
      noVerify: !flags.verify,
      commitTemplate: defaults.commitTemplate,
    };
    const plan = await planParley(options);
    showLineup(context, roster, specs);
    return {
      options,
      dryRun: () => Promise.resolve(dryRun(plan)),
      async start(run) {
        const setup = await chooseSetup(context, options, flags.setup);
        const typed = typedCommands(flags.checks, setup);
        await trustCommands(context, typed);
        const idea = { ...options, setup, trust: trustOnly(context, typed) };
        const discardDeck = await ensureDeck(context);
        try {
          const rehearsal = { ...idea, slug: plan.slug };
          const ready = { ...idea, ...(ping && (await rehearseBefore(context, rehearsal, ping))) };
          await run({ ...ready, handles: hostHandles(roster, ready.participants) });
        } catch (error) {
          discardDeck();
          throw error;
        }
      },
    };
  },
});

function dryRun(plan: ParleyPlan): DryRun {
  const { slug, track, fewestCalls: least, mostTurns: most } = plan;
  const agents = plan.agents.map(({ id, adapter, model }) => ({ id, adapter, model }));
  const calls = { calls_per_round: agents.length, least_calls: least, most_calls: most };
  const json = { schemaVersion: 1, protocol: 'parley', slug, track, agents, ...calls };
  const inAll = `${least} in all if nobody objects, ${most} at this track's caps`;
  const rows = [
    ['Idea:', `${slug}, on the ${track} track`],
    ...agentRows(agents),
    ['Calls:', `${agents.length} a round; ${inAll}`],
    ['Retries:', `a call that fails is made up to ${MOST_ATTEMPTS} times; --max-calls counts each`],
  ];
  const paragraphs = [rows, 'Nothing was called or changed.'];
  return { json: { ...json, most_attempts_per_call: MOST_ATTEMPTS }, paragraphs };
}
