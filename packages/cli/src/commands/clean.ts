import { removeLeftovers } from '@plenum/adapters';
import type { Command } from 'commander';
import { show, type Context } from '../shell/context.js';

export function register(command: Command, context: Context): void {
  command
    .option('--force', "also remove worktrees that hold an implementer's uncommitted work")
    .action(async ({ force }: { force?: boolean }) => {
      const { root, env } = context;
      const { removed, kept } = await removeLeftovers({ root, env, force });
      const lines = [
        ...removed.map((dir) => `Removed ${dir}`),
        ...kept.map(({ dir, reason }) => `Kept ${dir}, because ${reason}.`),
      ];
      const text = lines.join('\n') || 'No workspace was left behind.';
      show(context, { schemaVersion: 1, removed, kept }, text);
    });
}
