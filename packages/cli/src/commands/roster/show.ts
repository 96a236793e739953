import { ROSTER_COLUMNS, showRoster, type RosterRow } from '@plenum/adapters/internal';
import type { RosterScope } from '@plenum/adapters/internal';
import { displayName } from '@plenum/core/text';
import type { Command } from 'commander';
import { openIdeas } from '../../agents/open-ideas.js';
import { show, type Context } from '../../shell/context.js';
import { besideId } from '../../views/format.js';
import { explain } from './explain.js';
import { rosterIn, scopeOption } from './scope.js';

interface Flags {
  scope: RosterScope;
  all?: boolean;
  explain?: string;
}

export function registerShow(command: Command, context: Context): void {
  command
    .description('Show the members, and what each is really launched with')
    .addOption(scopeOption())
    .option('--all', 'also list installed or configured adapters that no member uses')
    .option('--explain <agent>', 'show which file set each of its values')
    .action(async ({ scope, all, explain: name }: Flags) => {
      const roster = await rosterIn(context, scope);
      for (const note of roster.layers.flatMap(({ config }) => config.notes)) context.note(note);
      if (name !== undefined) return explain(context, roster, name);

      const ideas = scope === 'deck' ? await openIdeas(context) : [];
      // A participant that Plenum never launched has no settings to differ from.
      const frozen = ideas.flatMap(({ agents }) => agents.filter((it) => it.adapter !== 'manual'));
      const rows = await showRoster(roster, { all, frozen });
      const json = { schema_version: 1, columns: ROSTER_COLUMNS, scope, roster: rows };
      show(context, json, rosterTable(rows));
      // Scripts read the table, so only a terminal gets more.
      const names = context.stdout.isTTY && !context.json ? rows.flatMap(nameLine) : [];
      if (names.length > 0) context.print(['Display names:', ...names].join('\n  '));
      if (rows.length === 0 && !context.json) {
        context.note(
          'No roster is declared, so a run takes the agents that it finds. `plenum agents list` shows them, and `plenum init` declares a roster.',
        );
      }
    });
}

function nameLine({ agent, adapter, model, effort }: RosterRow): string[] {
  const known = (value: string) => (value === 'unknown' ? undefined : value);
  const name = displayName({ adapter, model: known(model), effort: known(effort) });
  return name ? [besideId(agent, name)] : [];
}

export function rosterTable(rows: readonly RosterRow[]) {
  const yesOrNo = (value: boolean) => (value ? 'yes' : 'no');
  const cells = rows.map((row) => [
    ...[row.agent, row.adapter, row.state, yesOrNo(row.installed)],
    ...[row.model, row.model_family, row.model_company, row.effort, row.speed],
    ...[yesOrNo(row.autonomous), row.status.join(',')],
  ]);
  return [ROSTER_COLUMNS, ...cells];
}
