import { frame } from '../../../documents/framing.js';
import { blockQuote, hasTitle, outline, sectionText } from '../../../documents/markdown.js';
import { holdsSecret, scrubSecrets } from '../../../documents/secrets.js';
import { byteLength, normalizeText, oneLine } from '../../../documents/text.js';
import { LIMITS } from '../../../engine/limits.js';
import { COMMENT_TOPIC, directionIn } from '../artifacts/direction.js';
import { EVERYONE, noteName, PLENUM, readNote, splitNoteName, USER } from '../artifacts/notes.js';
import type { Note } from '../artifacts/notes.js';
import type { SectionShape } from '../artifacts/shape.js';
import type { NoteRef } from '../machine/facts.js';
import { INBOX, INBOX_DIR, sameName } from '../paths.js';
import { addresseesOf, questionOf, type Idea } from '../reading/idea.js';
import { entryOf } from '../record.js';
import type { TurnContext } from './context.js';

// What reaches a turn from the inbox and from the user, and what a turn may send.

export interface Direction {
  topic: string;
  text: string;
  /** Some artifact quotes it already. */
  quoted: boolean;
}

/** Everything that the user has said about the idea since it opened. All of it stands. */
export function directionsOf({ folder, notes }: Idea): Direction[] {
  const quoted = new Set(folder.turns().flatMap(({ quotes = [] }) => quotes));
  const waiting = notes.map((note) => ({ topic: note.topic, text: directionIn(note) }));
  // Two clones may each have taken a comment before either pushed.
  const rulings = folder
    .all('ruling')
    .filter(
      ({ topic }, index, all) =>
        !topic.startsWith(COMMENT_TOPIC) || all.findIndex((it) => it.topic === topic) === index,
    );
  return [...rulings, ...waiting].flatMap(({ topic, text }) =>
    text === undefined || topic === 'solo'
      ? []
      : [{ topic, text: quotable(text), quoted: quoted.has(topic) }],
  );
}

/** The text without secrets, and without characters that would make a file binary. */
function quotable(text: string): string {
  return scrubSecrets(text.replace(/[\0\p{Cs}]/gu, '\uFFFD'));
}

/** The directions that the next artifact must quote. They may fill at most half of a reply. */
export function directionsToQuote(idea: Idea): Direction[] {
  let room = LIMITS.replyBytes / 2;
  return directionsOf(idea).filter(({ text, quoted }) => {
    const size = byteLength(blockQuote(text));
    if (quoted || size > room) return false;
    room -= size;
    return true;
  });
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
export function unreadNotes({ idea, record, agent }: TurnContext): Note[] {
  const own = idea.folder.turns().filter((turn) => turn.agent === agent);
  const read = new Set(own.flatMap(({ saw = [] }) => saw));
  const { round, filed, draft, final } = record.design;
  const sealed = round === 1 && !entryOf(filed, agent) && !draft && !final;
  return idea.notes.filter(
    (note) =>
      (note.to === EVERYONE || sameName(note.to, agent)) &&
      ![agent, PLENUM].includes(note.from) &&
      !read.has(note.hash) &&
      !(sealed && note.from !== USER) &&
      directionIn(note) === undefined,
  );
}

export function showNote({ from, body }: Note): string {
  return frame(`inbox note from ${from}`, body);
}

export function howToWriteNotes({ idea, agent, delivery }: TurnContext): string | undefined {
  if (delivery === 'reply') return undefined;
  const where =
    delivery === 'outside'
      ? "Put it in the project's own checkout before you reply. It is the only file that you write there."
      : 'Any other file that you write is discarded.';
  return (
    'If a decision is one that only the user can take, ask in a new file, ' +
    `\`${INBOX_DIR}/${noteName(agent, USER, idea.slug, '<topic>')}\`, with \`blocking: yes\` or \`blocking: no\` ` +
    'in its frontmatter and a `## Question` section. A blocking question stops the idea until it is answered, ' +
    `so state an assumption instead wherever you can. If you cannot, ask now: no plan has asking as a step. ${where}`
  );
}

/** Only new notes of this agent about this idea leave its workspace. */
export function isOwnNote({ idea, agent }: TurnContext, path: string): boolean {
  const { to = '', rest = '' } = splitNoteName(path, addresseesOf(idea)) ?? {};
  const topic = rest.slice(idea.slug.length + 1);
  const expected = `${INBOX_DIR}/${noteName(agent, to, idea.slug, topic)}`;
  return path === expected && /^[\w.-]+$/.test(topic) && /^[\p{L}\p{N}._-]+$/u.test(to);
}

/** Stores the notes that a turn wrote. A name that is taken in the inbox gets `-again` added. */
export async function takeNotes(
  { idea, agent, scope }: TurnContext,
  files: Readonly<Record<string, string>>,
): Promise<{ notes: NoteRef[]; problems: string[] }> {
  const notes: NoteRef[] = [];
  const problems: string[] = [];
  for (const [path, source] of Object.entries(files)) {
    let name = path.slice(INBOX_DIR.length + 1);
    while (idea.deck.texts.has(`${INBOX}/${name}`)) name = name.replace(/\.md$/, '-again.md');
    const text = normalizeText(source);
    const note = readOrNothing(name, text, idea);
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

function readOrNothing(name: string, text: string, idea: Idea): Note | undefined {
  try {
    return readNote(name, text, addresseesOf(idea));
  } catch {
    return undefined;
  }
}
