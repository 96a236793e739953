import { SPEEDS } from '../agents/index.js';
import { TRACK_NAMES } from '@plenum/adapters/library';
import type { FlagsOf } from '../shell/flag-types.js';
import { commaList, pairs, repeated } from '../shell/run-flags.js';

// prettier-ignore
export const PARLEY_FLAGS = [
  ['--plan <file>', 'your own plan for the agents to approve and build, or - for stdin',
    { tool: 'input' }],
  ['--slug <slug>', "the idea's name (default: from the task)"],
  ['--participants <a,b>', 'who takes part (default: the roster, or the installed CLIs)',
    { parse: commaList }],
  ['--agents <a,b>', '', { parse: commaList, conflicts: 'participants' }],
  ['--track <track>', 'how thorough the design and review are (default: standard)',
    { choices: TRACK_NAMES }],
  ['--speed <speed>', "every agent's speed profile (default: its own, or balanced)",
    { choices: SPEEDS }],
  ['--checks <command>', 'a command that must pass on the code; repeatable',
    { parse: repeated }],
  ['--setup <command>', 'prepares a fresh copy of the project, such as `npm ci`', { tool: false }],
  ['--no-setup', 'run no setup command, even if a lockfile suggests one'],
  ['--allow-network', "let the agents' sandboxed shells install packages and open ports",
    { tool: false }],
  ['--context <path>', 'copy a file, or the files of a folder, into the task; repeatable',
    { parse: repeated, tool: 'input' }],
  ['--translate', "also give the task in the deck's language; costs one call"],
  ['--until <phase>', 'stop once the design is signed', { choices: ['final'] }],
  ['--author <id>', 'the participant whose idea this is, who then drafts (default: user)'],
  ['--drafter <id>', 'who drafts (default: the first to deliver round 1)'],
  ['--implementer <id>', 'who implements (default: the drafter)'],
  ['--role <id=lens>', 'give a participant a point of view; repeatable', { parse: pairs }],
  ['--deadline <date>', 'after this day you may exclude a manual participant who has not replied'],
  ['--strict-gate', 'complete only after a review with no finding at all'],
  ['--auto-implement', 'build and complete without approvals, under stricter rules',
    { tool: false }],
  ['--require-model-diversity', "escalate if all reviewers share the implementer's family"],
  ['--observer <id>', 'an agent that comments after each round, without a vote; repeatable',
    { parse: commaList }],
  ['--no-ping', 'do not first check that the agents are logged in'],
  ['--solo <reason>', 'allow one participant, and record why', { tool: false }],
  ['--branch-prefix <prefix>', "the prefix of the code's branch (default: feature/)"],
  ['--record <where>', 'where the deck is committed: to the branch idea/SLUG, or in your checkout',
    { choices: ['branch', 'checkout'] }],
  ['--base <branch>', "on a forge: the branch to merge into (default: the remote's own)"],
  ['--merge', 'on a forge: merge each pull request once it is ready', { tool: false }],
  ['--no-verify', "skip the repository's commit hooks", { tool: false }],
] as const;

export type ParleyFlags = FlagsOf<typeof PARLEY_FLAGS>;
