import { loadRoster, overridesOf, planMembers } from '@plenum/adapters/internal';
import type { Command } from 'commander';
import { propose, withPreview, type PreviewFlags } from '../../agents/preview.js';
import type { Context } from '../../shell/context.js';
import { repeated } from '../../shell/run-flags.js';

export function registerSync(command: Command, context: Context): void {
  withPreview(command)
    .description("Make the deck's members inherit the machine's model, effort and speed again")
    .option('--keep <agent.field>', "keep this value of the deck's; may be repeated", repeated)
    .action(async (flags: PreviewFlags & { keep?: string[] }) => {
      const roster = await loadRoster(context);
      const dropped = overridesOf(roster, flags.keep ?? []).filter(({ kept }) => !kept);
      const changes = dropped.map(({ id, field }) => ({ id, fields: { [field]: null } }));
      const notes = dropped
        .filter(({ deck, machine }) => deck !== machine)
        .map(
          ({ id, field, deck, machine }) =>
            `${id} loses its own ${field}, ${deck}, for the machine's, ${machine}. To keep it: --keep ${id}.${field}`,
        );
      propose(context, flags, { edits: (await planMembers(roster, 'deck', changes)).edits, notes });
    });
}
