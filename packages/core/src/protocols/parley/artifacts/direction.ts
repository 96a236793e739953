import { sha256 } from '../../../documents/hash.js';
import { blockQuote } from '../../../documents/markdown.js';
import { EVERYONE, noteName, USER, writeNote, type Note } from './notes.js';

// While another process runs an idea, the user's direction waits in the inbox as a note.

const TITLE = 'Instruction';

/** A forge comment that is taken as direction has this topic, followed by the comment's id. */
export const COMMENT_TOPIC = 'comment-';

/** Topics sort by time, so that waiting directions keep their order. */
export function directionTopic(at: string, text: string): string {
  return `direction-${at.replace(/\D/g, '')}-${sha256(text).slice(0, 8)}`;
}

export function directionNote(idea: string, text: string, at: string) {
  const header = { from: USER, to: EVERYONE, idea, date: at.slice(0, 10) };
  return {
    name: noteName(USER, EVERYONE, idea, directionTopic(at, text)),
    text: writeNote({ ...header, sections: { [TITLE]: blockQuote(text) } }),
  };
}

/** The user's words, if `directionNote` wrote this note. */
export function directionIn({ from, to, idea, topic, body }: Note): string | undefined {
  const opening = `## ${TITLE}\n\n`;
  const addressed = from === USER && to === EVERYONE && idea !== undefined;
  if (!addressed || !topic.startsWith('direction-') || !body.startsWith(opening)) return undefined;
  return body.slice(opening.length).replace(/(?<=^|\n)> ?/g, '');
}
