import { abandonIdea } from '@plenum/adapters/library';
import type { Command } from 'commander';
import { commitSettingsOf } from '../agents/policies.js';
import { show, type Context } from '../shell/context.js';

export function register(command: Command, context: Context): void {
  command
    .argument('<slug>', 'the idea')
    .argument('[reason]', 'why, for the record')
    .option('--no-verify', "skip the repository's commit hooks")
    .action(async (slug: string, reason: string | undefined, { verify }: { verify: boolean }) => {
      const { root: cwd, env, signal } = context;
      const commits = await commitSettingsOf(context);
      await abandonIdea(slug, { cwd, env, signal, reason, noVerify: !verify, ...commits });
      const done = `${slug} is abandoned. Its files and its branch, if it has one, are kept.`;
      show(context, { schemaVersion: 1, slug, phase: 'abandoned' }, done);
    });
}
