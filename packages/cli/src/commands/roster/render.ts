import { loadRoster, membershipOf, planMembers, planTable } from '@plenum/adapters/internal';
import { tableMembers } from '@plenum/adapters/internal';
import { UsageError } from '@plenum/adapters/library';
import type { Command } from 'commander';
import { propose, withPreview, type PreviewFlags } from '../../agents/preview.js';
import type { Context } from '../../shell/context.js';

export function registerRender(command: Command, context: Context): void {
  withPreview(command)
    .description("Write the deck's roster into the table of COOPERATION.md")
    .option('--adopt-inherited', "make the machine's members the deck's own")
    .action(async (flags: PreviewFlags & { adoptInherited?: boolean }) => {
      const roster = await loadRoster(context);
      const { source } = membershipOf(roster);
      if (source === 'table') {
        throw new UsageError('LEGACY_ROSTER', 'The table is the only roster that this deck has.', {
          next: 'Move it into agents.toml with `plenum roster migrate --backup-dir DIR`.',
        });
      }
      if (source === 'machine' && !flags.adoptInherited) {
        const message = "The members are this machine's, not the deck's.";
        throw new UsageError('INHERITED_ROSTER', message, {
          next: 'Add --adopt-inherited to make them the members for everyone who uses the deck.',
        });
      }
      const adopted = (source === 'machine' ? tableMembers(roster) : []).map(
        ({ id, adapter, active }) => ({ id, fields: { adapter, active: active && undefined } }),
      );
      const { edits, after } = await planMembers(roster, 'deck', adopted);
      const { members } = membershipOf(after);
      const notes = roster.table
        .filter(({ id }) => !members.some((member) => member.id === id))
        .map(({ id }) => `The row of ${id} is removed: agents.toml does not declare it.`);
      propose(context, flags, { edits: [...edits, ...planTable(after)], notes });
    });
}
