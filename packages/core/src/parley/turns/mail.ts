import { frame } from '../../documents/framing.js';
import { blockQuote, hasTitle, outline, sectionText } from '../../documents/markdown.js';
import { holdsSecret } from '../../documents/secrets.js';
import { normalizeText, oneLine } from '../../documents/text.js';
import { EVERYONE, noteName, PLENUM, readNote, USER, type Note } from '../artifacts/notes.js';
import { ofType } from '../artifacts/receipts.js';
import type { SectionShape } from '../artifacts/shape.js';
import type { NoteRef } from '../machine/facts.js';
import { INBOX, sameName } from '../paths.js';
import { DECK_DIR } from '../ports.js';
import { questionOf, type Idea } from '../reading/idea.js';
import { entryOf } from '../record.js';
import type { Setting } from './setting.js';

// What reaches a turn from the inbox and from the user, and what a turn may send.

const INBOX_DIR = `${DECK_DIR}/${INBOX}/`;

export interface Direction {
  topic: string;
  text: string;
  /** Some artifact quotes it already. */
  quoted: boolean;
}

/** Everything that the user has said about the idea since it opened. All of it stands. */
export function directionsOf({ folder: { receipts } }: Idea): Direction[] {
  const quoted = new Set(ofType(receipts, 'turn').flatMap(({ quotes = [] }) => quotes));
  return ofType(receipts, 'ruling').flatMap(({ topic, text }) =>
    text === undefined || topic === 'solo' ? [] : [{ topic, text, quoted: quoted.has(topic) }],
  );
}

export function directionSection(directions: readonly Direction[], level: number): SectionShape[] {
  if (directions.length === 0) return [];
  const given = directions.map(({ text }) => blockQuote(text)).join('\n\n');
  return [{ title: 'User direction', level, given, need: 'content' }];
}

export function misquoted(directions: readonly Direction[], artifact: string): string[] {
  if (directions.length === 0) return [];
  const unquoted = (text: string): string => oneLine(text.replace(/^[ \t>]+/gm, ''));
  const document = outline(normalizeText(artifact));
  const sections = document.headings.filter((it) => hasTitle(it, 'User direction'));
  const said = unquoted(sections.map((section) => sectionText(document, section)).join('\n'));
  return directions
    .filter(({ text }) => !said.includes(unquoted(text)))
    .map(({ text }) => `"User direction" must quote the user word for word:\n${blockQuote(text)}`);
}

/** The notes that this agent has not had yet. Round 1 gets none from a peer. */
export function unreadNotes({ idea, record, agent }: Setting): Note[] {
  const own = ofType(idea.folder.receipts, 'turn').filter((turn) => turn.agent === agent);
  const read = new Set(own.flatMap(({ saw = [] }) => saw));
  const { round, filed, draft, final } = record.design;
  const sealed = round === 1 && !entryOf(filed, agent) && !draft && !final;
  return idea.notes.filter(
    ({ from, to, hash }) =>
      (to === EVERYONE || sameName(to, agent)) &&
      ![agent, PLENUM].includes(from) &&
      !read.has(hash) &&
      !(sealed && from !== USER),
  );
}

export function showNote({ from, body }: Note): string {
  return frame(`inbox note from ${from}`, body);
}

export function howToWriteNotes({ idea, agent, delivery }: Setting): string | undefined {
  if (delivery !== 'workspace') return undefined;
  return (
    'If a decision is one that only the user can take, ask in a new file, ' +
    `\`${INBOX_DIR}${noteName(agent, USER, idea.slug, '<topic>')}\`, with \`blocking: yes\` or \`blocking: no\` ` +
    'in its frontmatter and a `## Question` section. A blocking question stops the idea until it is answered, ' +
    'so state an assumption instead wherever you can. Any other file that you write is discarded.'
  );
}

/** Only new notes of this agent about this idea leave its workspace. */
export function isOwnNote({ idea, agent }: Setting, path: string): boolean {
  const [, to = '', topic = ''] =
    /-to-([^_/]{1,255})_[^_/]{1,255}_([\w.-]{1,255})\.md$/.exec(path) ?? [];
  const name = noteName(agent, to, idea.slug, topic);
  return path === INBOX_DIR + name && topic !== '' && /^[\p{L}\p{N}.-]+$/u.test(to);
}

/** Stores the notes that a turn wrote. A note's name is kept unless the inbox has one like it. */
export async function takeNotes(
  { idea, agent, scope }: Setting,
  files: Readonly<Record<string, string>>,
): Promise<{ notes: NoteRef[]; problems: string[] }> {
  const notes: NoteRef[] = [];
  const problems: string[] = [];
  for (const [path, source] of Object.entries(files)) {
    let name = path.slice(INBOX_DIR.length);
    while (idea.deck.texts.has(`${INBOX}/${name}`)) name = name.replace(/\.md$/, '-again.md');
    const text = normalizeText(source);
    const note = readOrNothing(name, text);
    if (note?.from !== agent || note.idea !== idea.slug || note.body === '') {
      problems.push(`${path} must be a plain markdown note from ${agent} about ${idea.slug}.`);
    } else if (note.answer !== undefined || holdsSecret(text)) {
      problems.push(`${path} must hold neither a secret nor an answer: only the user answers.`);
    } else {
      const blocking = note.to === USER && note.blocking ? questionOf(note) : undefined;
      const claims = note.to === EVERYONE && note.topic === 'impl-claim';
      const hash = await scope.texts.put(text);
      notes.push({ name, hash, blocking, claimsImplementation: claims || undefined });
    }
  }
  return { notes, problems };
}

function readOrNothing(name: string, text: string): Note | undefined {
  try {
    return readNote(name, text);
  } catch {
    return undefined;
  }
}
