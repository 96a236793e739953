import { removeLeftovers } from '@plenum/adapters';
import type { Command } from 'commander';
import type { Context } from '../shell/context.js';

export function register(command: Command, context: Context): void {
  command
    .option('--force', "also remove worktrees that hold an implementer's uncommitted work")
    .action(async ({ force }: { force?: boolean }) => {
      const { removed, kept } = await removeLeftovers({
        root: context.root,
        env: context.env,
        force,
      });
      if (context.json) {
        context.printJson({ schemaVersion: 1, removed, kept });
        return;
      }
      const lines = [
        ...removed.map((dir) => `Removed ${dir}`),
        ...kept.map(({ dir, reason }) => `Kept ${dir}, because ${reason}.`),
      ];
      context.print(lines.join('\n') || 'No workspace was left behind.');
    });
}
