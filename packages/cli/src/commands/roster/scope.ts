import { loadRoster, machineOnly, type ProjectRoster } from '@plenum/adapters/internal';
import type { RosterScope } from '@plenum/adapters/internal';
import { Option } from 'commander';
import type { Context } from '../../shell/context.js';

export function scopeOption(): Option {
  return new Option('--scope <scope>', "the deck's roster, or the machine's in $PARLEY_HOME")
    .choices(['deck', 'machine'])
    .default('deck');
}

export async function rosterIn(context: Context, scope: RosterScope): Promise<ProjectRoster> {
  const roster = await loadRoster(context);
  return scope === 'machine' ? machineOnly(roster) : roster;
}
