import { membershipOf, rosterTable, tableMembers, withoutWriteModeArgs } from '@plenum/core';
import { UsageError, withRosterTable, type Layer, type MemberChange } from '@plenum/core';
import { parseJson5, readConfigText } from './config-files.js';
import { editMembers } from './edit-toml.js';
import { editOf, type FileEdit } from './file-edits.js';
import { parseConfig, type ProjectRoster } from './load-roster.js';
import { placesOf } from './places.js';

export type RosterScope = 'deck' | 'machine';

export interface RosterEdit {
  edits: FileEdit[];
  /** The roster as it would be. */
  after: ProjectRoster;
}

/** Plans changes to the members in the deck's or the machine's `agents.toml`. */
export async function planMembers(
  roster: ProjectRoster,
  scope: RosterScope,
  changes: readonly MemberChange[],
): Promise<RosterEdit> {
  const file = placesOf(roster)[scope];
  const before = readConfigText(file);
  // A roster that was held outside the checkout moves into the deck with the first edit.
  const source = roster.layers.find(({ layer }) => layer === scope)?.file ?? file;
  const text = await editMembers(before ?? readConfigText(source) ?? '', changes, file);
  if (text === (before ?? '')) return { edits: [], after: roster };

  const layer: Layer = { layer: scope, file, config: await parseConfig(text, file) };
  const others = roster.layers.filter((other) => other.layer !== scope);
  const place = scope === 'deck' && others[0]?.layer === 'machine' ? 1 : 0;
  const after = { ...roster, layers: others.toSpliced(place, 0, layer) };
  return { edits: [{ file, before, after: text }], after };
}

/** Plans the roster table of `COOPERATION.md`. */
export function planTable(roster: ProjectRoster): FileEdit[] {
  return editOf(placesOf(roster).protocol, (text) => withTable(requireProtocol(text), roster));
}

/** The protocol with the table of the deck's own roster, if the deck has one. */
export function withTable(protocol: string, roster: ProjectRoster): string {
  if (membershipOf(roster).source !== 'deck') return protocol;
  return withRosterTable(protocol, rosterTable(tableMembers(roster)));
}

export function requireProtocol(text: string | undefined): string {
  if (text !== undefined) return text;
  throw new UsageError('NO_DECK', 'This project has no parley-deck/COOPERATION.md.', {
    next: 'Run `plenum init`, or name the project with --dir.',
  });
}

/** Plans moving each `writeModeArgs` of the local JSON file into `headlessArgs`. */
export async function planJsonMigration(roster: ProjectRoster): Promise<FileEdit[]> {
  const file = placesOf(roster).localJson;
  const before = readConfigText(file);
  const migrated = withoutWriteModeArgs(await parseJson5(before ?? '', file));
  return migrated ? [{ file, before, after: `${JSON.stringify(migrated, null, 2)}\n` }] : [];
}
