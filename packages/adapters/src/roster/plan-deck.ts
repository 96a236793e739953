import { COOPERATION_VERSION, defaultsOf, transportIn, withTransport } from '@plenum/core';
import type { IdeaRequest, MemberChange, TransportName } from '@plenum/core';
import { TRANSPORTS } from '../forges/index.js';
import { GIT_FILES } from '../deck/deck-layout.js';
import { readConfigText } from './config-files.js';
import { planMembers, withTable, type RosterEdit } from './edit-roster.js';
import { editDefault } from './edit-toml.js';
import { editOf, type FileEdit } from './file-edits.js';
import type { ProjectRoster } from './load-roster.js';
import { placesOf, type Project } from './places.js';
import { builtInRelease, planPin } from './releases.js';

export interface DeckChoices {
  transport?: TransportName;
  /** Where a new idea's commits go on local-dir. */
  record?: IdeaRequest['record'];
  members?: readonly MemberChange[];
}

export function hasDeck(project: Project): boolean {
  return readConfigText(placesOf(project).protocol) !== undefined;
}

/** The transport that the deck names, if it has settled on one. */
export function deckTransport(project: Project): TransportName | undefined {
  return transportIn(readConfigText(placesOf(project).protocol) ?? '', TRANSPORTS);
}

/** Plans the edits that set up the deck. A deck that is already complete needs none. */
export async function planDeck(roster: ProjectRoster, choices: DeckChoices): Promise<RosterEdit> {
  const places = placesOf(roster);
  const { members = [] } = choices;
  const current = deckTransport(roster);
  const transport = choices.transport ?? current ?? defaultsOf(roster).transport ?? 'local-dir';
  const { edits, after } = await planMembers(roster, 'deck', members);
  const protocol = editOf(places.protocol, (text) => {
    if (text === undefined) return withTable(builtInRelease(roster, transport), after);
    const headed = transport === current ? text : withTransport(text, transport);
    return edits.length > 0 ? withTable(headed, after) : headed;
  });
  return {
    after,
    edits: [
      ...(await withRecord(roster, edits, choices.record)),
      ...editOf(places.ignore, (text) => withLines(text, GIT_FILES['.gitignore'])),
      // Keep an existing `.gitattributes`: the user may have changed which files are shown.
      ...editOf(places.attributes, (text) => text ?? withLines('', GIT_FILES['.gitattributes'])),
      ...(hasDeck(roster) ? [] : planPin(roster, COOPERATION_VERSION)),
      ...(current && current !== transport ? planRecord(roster, current, transport) : []),
      // `COOPERATION.md` goes last, since its presence marks the deck as complete.
      ...protocol,
    ],
  };
}

/**
 * Adds `record` under `[defaults]` to the planned `agents.toml`, unless that value already applies.
 */
async function withRecord(roster: ProjectRoster, edits: FileEdit[], record: DeckChoices['record']) {
  if (record === undefined || record === (defaultsOf(roster).record ?? 'checkout')) return edits;
  const file = placesOf(roster).deck;
  const text = edits[0]?.after ?? readConfigText(file) ?? '';
  const after = await editDefault(text, ['record', record], file);
  return editOf(file, () => after);
}

function withLines(text = '', wanted: readonly string[]): string {
  const lines = text.split('\n').map((line) => line.trim());
  const missing = wanted.filter((line) => !lines.includes(line));
  if (missing.length === 0) return text;
  return `${text.trim() && `${text.trimEnd()}\n`}${missing.join('\n')}\n`;
}

function planRecord(project: Project, from: TransportName, to: TransportName): FileEdit[] {
  const date = new Date().toISOString().slice(0, 10);
  const entry = `The user changed the transport from \`${from}\` to \`${to}\` with \`plenum init\`. No idea was open.`;
  return editOf(
    placesOf(project).changelog,
    (text = '# Protocol changelog\n') =>
      `${text.trimEnd()}\n\n## ${date} — Transport\n\n${entry}\n`,
  );
}
