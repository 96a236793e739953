import { mergeIdea, type MergedIdea } from '@plenum/adapters/library';
import type { Command } from 'commander';
import { commitSettingsOf } from '../agents/policies.js';
import { refuseInsideTurn } from '../runs/pick-run.js';
import { show, type Context } from '../shell/context.js';

interface Flags {
  squash?: boolean;
  message?: string;
  verify: boolean;
}

export function register(command: Command, context: Context): void {
  command
    .argument('<slug>', 'the idea')
    .option('--squash', 'make one commit of the code and the record')
    .option('--message <text>', "the commit's message")
    .option('--no-verify', "skip the repository's commit hooks; the idea is still verified")
    .action(async (slug: string, { squash, message, verify }: Flags) => {
      refuseInsideTurn(context, 'merge');
      const { root: cwd, env, signal, protocols } = context;
      const commits = { noVerify: !verify, ...(await commitSettingsOf(context)) };
      const options = { cwd, env, signal, protocols, squash, message, ...commits };
      const merged = await mergeIdea(slug, options);
      show(context, { schemaVersion: 1, ...merged }, outcome(merged, squash), nextStep(merged));
    });
}

function outcome({ slug, into, commit }: MergedIdea, squash = false): string {
  const target = into ?? 'HEAD';
  if (commit === null) return `${target} has all of ${slug} already.`;
  return `${squash ? 'Squashed' : 'Merged'} ${slug} into ${target}, as ${commit.slice(0, 12)}.`;
}

function nextStep({ into, commit, branches }: MergedIdea): string {
  const spent = branches.filter((name) => name !== into).join(' ');
  // On a detached HEAD, only those branches keep the idea once the user switches.
  const tidy =
    into !== null && spent ? `\`git branch -D ${spent}\` removes what you no longer need.` : '';
  if (commit === null) return tidy && `Next: ${tidy}`;
  return `Next: run your tests on the result, and push. ${tidy}`.trim();
}
