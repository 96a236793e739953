import path from 'node:path';
import { backUp, loadRoster, membershipOf, migratedMembers } from '@plenum/adapters/internal';
import { placesOf, planJsonMigration, planMembers } from '@plenum/adapters/internal';
import { UsageError } from '@plenum/adapters/library';
import type { Command } from 'commander';
import { propose, withBreaking, withPreview, type PreviewFlags } from '../../agents/preview.js';
import type { Context } from '../../shell/context.js';

export function registerMigrate(command: Command, context: Context): void {
  withBreaking(withPreview(command))
    .description('Move a hand-written table into agents.toml, and writeModeArgs into headlessArgs')
    .option('--backup-dir <dir>', 'where the files are copied first; needed with --yes')
    .action(async (flags: PreviewFlags & { backupDir?: string }) => {
      const roster = await loadRoster(context);
      const members = membershipOf(roster).source === 'table' ? migratedMembers(roster) : [];
      const planned = await planMembers(roster, 'deck', members);
      const edits = [...planned.edits, ...(await planJsonMigration(roster))];
      const ids = members.map(({ id }) => id).join(', ');
      propose(context, flags, {
        edits,
        breaking: ids ? [`agents.toml, not the table, now declares ${ids}`] : [],
        notes: members
          .filter(({ fields }) => !fields.adapter)
          .map(
            ({ id }) => `${id} has no adapter. Give it one: plenum roster set ${id} --adapter NAME`,
          ),
        prepare() {
          if (flags.backupDir === undefined) {
            throw new UsageError('BACKUP_REQUIRED', 'A migration needs a place for its backup.', {
              next: 'Nothing was written. Add --backup-dir DIR.',
            });
          }
          const files = [placesOf(context).protocol, ...edits.map(({ file }) => file)];
          context.note(`Backup: ${backUp(files, path.resolve(context.cwd, flags.backupDir))}`);
        },
      });
    });
}
