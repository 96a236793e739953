import { checkAgentId, checkMember, hasDeck, membershipChanges } from '@plenum/adapters/internal';
import { planMembers, planTable, SPEEDS, type RosterScope } from '@plenum/adapters/internal';
import { UsageError } from '@plenum/adapters/library';
import type { Command } from 'commander';
import { propose, withBreaking, withPreview, type PreviewFlags } from '../../agents/preview.js';
import type { Context } from '../../shell/context.js';
import type { FlagsOf } from '../../shell/flag-types.js';
import { withFlags } from '../../shell/run-flags.js';
import { rosterIn, scopeOption } from './scope.js';

const SETTINGS = [
  ['--adapter <name>', 'its CLI or API'],
  ['--model <model>', 'its model, or cli-default'],
  ['--effort <effort>', 'its reasoning effort, or cli-default'],
  ['--speed <speed>', 'its speed profile', { choices: SPEEDS }],
  ['--state <state>', 'whether it takes part in new runs', { choices: ['active', 'inactive'] }],
] as const;

type Flags = FlagsOf<typeof SETTINGS> & PreviewFlags & { scope: RosterScope };

export function registerSet(command: Command, context: Context): void {
  withFlags(withBreaking(withPreview(command)).addOption(scopeOption()), SETTINGS)
    .description('Change one member in one file. Without --yes it only shows the change')
    .argument('<agent>', "the member's id")
    .action(async (id: string, flags: Flags) => {
      const { scope, adapter, model, effort, speed, state } = flags;
      const fields = { adapter, model, effort, speed, active: state && state === 'active' };
      const given = Object.values(fields).filter((value) => value !== undefined);
      if (given.length === 0 || given.includes('')) {
        throw new UsageError('NOTHING_TO_SET', `No value was given for ${id}.`, {
          next: 'Give --adapter, --model, --effort, --speed or --state a value.',
        });
      }
      checkAgentId(id);
      const roster = await rosterIn(context, scope);
      const { edits, after } = await planMembers(roster, scope, [{ id, fields }]);
      // A member whose program is gone can still be retired.
      if (state !== 'inactive' || adapter) checkMember(after, id);

      const isStale = scope === 'deck' && hasDeck(context) && planTable(after).length > 0;
      const notes = isStale
        ? ['Then `plenum roster render` updates the table in COOPERATION.md.']
        : [];
      propose(context, flags, { edits, breaking: membershipChanges(roster, after), notes });
    });
}
