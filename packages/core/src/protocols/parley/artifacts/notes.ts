import { paragraphs } from '../../../documents/framing.js';
import { readDocument, textField, writeDocument } from '../../../documents/frontmatter.js';
import type { Document, Field } from '../../../documents/frontmatter.js';
import { sha256 } from '../../../documents/hash.js';
import { findSection, outline, sectionText, type Outline } from '../../../documents/markdown.js';

export const USER = 'user';
export const PLENUM = 'plenum';
export const EVERYONE = 'all';

/** A file in the inbox. Its sender and recipient come from its name, never from its content. */
export type Note = NonNullable<ReturnType<typeof readNote>>;

const ANSWER =
  /^((the )?user('?s)? )?(answer|reply|response|direction|decision)( from (the )?user)?\W{0,20}(\(.*\)|[\d-]+)?$/i;
const BLOCKING_LINE = /^\W{0,4}blocking[*_]{0,2}:(.*)$/is;
const NOT_BLOCKING = /^(?:$|(?:no?|false|off|0|none|not|non-?blocking)\b(?! ?[|/] ?yes))/i;

export function noteName(from: string, to: string, slug: string, topic: string): string {
  return `${from}-to-${to}_${slug}_${topic}.md`;
}

/** An idea and its agents. An id may hold a `_`, so a note's name cannot be split without them. */
export interface Addressees {
  slug: string;
  agents: readonly string[];
}

/** Takes `<from>-to-<to>_<rest>.md` apart. */
export function splitNoteName(name: string, { slug, agents }: Addressees) {
  const [, from, address = '', first = ''] =
    /^(.{1,255}?)-to-(([^_]{1,255})_.{1,255})\.md$/i.exec(name) ?? [];
  if (from === undefined) return undefined;
  const known = [USER, EVERYONE, ...agents].sort((a, b) => b.length - a.length);
  const followedBy = (next: string): string | undefined =>
    known.find((id) => address.toLowerCase().startsWith(`${id}_${next}`.toLowerCase()));
  const { length } = followedBy(`${slug}_`) ?? followedBy('') ?? first;
  return { from, to: address.slice(0, length), rest: address.slice(length + 1) };
}

/** Reads `<from>-to-<to>_<slug>_<topic>.md`, or `undefined` if the name is not of that form. */
export function readNote(name: string, text: string, among: Addressees) {
  const address = splitNoteName(name, among);
  if (!address) return undefined;
  const { from, to, rest } = address;
  const [slug, ...topic] = rest.split('_');
  const document = readDocument(text);
  const parts = outline(document.body);
  const reply = parts.headings.findLast(({ title }) => title.length < 100 && ANSWER.test(title));
  const body = parts.lines.slice(0, reply?.line).join('\n').trim();
  const asked = findSection(parts, 'Question');
  const answer = reply && sectionText(parts, { ...reply, end: parts.lines.length });
  return {
    name,
    from: from.toLowerCase() === USER ? USER : from,
    to: [USER, EVERYONE].find((reader) => reader === to.toLowerCase()) ?? to,
    /** Absent if the note is about no idea in particular. */
    idea: textField(document, 'idea') ?? (topic.length > 0 ? slug : undefined),
    topic: topic.length > 0 ? topic.join('_') : rest,
    blocking: isBlocking(document, parts),
    /** Without frontmatter and without an appended answer. */
    body,
    question: (asked && sectionText(parts, asked)) ?? body,
    /** What stands under an appended `## Answer`. */
    answer: answer === '' ? undefined : answer,
    /** The hash of the note without that answer. */
    hash: sha256(`${name}\n${body}`),
  };
}

/**
 * A note blocks unless its `blocking` field is a clear no. With no field, it blocks if its text
 * says "blocking: yes".
 */
function isBlocking(document: Document, { prose }: Outline): boolean {
  const inText = prose.slice(0, 20).flatMap((line) => BLOCKING_LINE.exec(line)?.[1] ?? []);
  const stated =
    document.fields.get('blocking') ?? inText.filter((it) => /^\W{0,4}(yes|true)\b/i.test(it));
  const isNo = (value: Field): boolean => typeof value === 'string' && NOT_BLOCKING.test(value);
  return document.repeated.includes('blocking') || ![stated].flat().every(isNo);
}

export interface NoteDraft {
  from: string;
  to: string;
  idea: string;
  date: string;
  phase?: string;
  blocking?: boolean;
  sections: Record<string, string | undefined>;
}

export function writeNote({ from, to, idea, phase, blocking, date, sections }: NoteDraft): string {
  const body = Object.entries(sections).flatMap(([title, text]) =>
    text ? [`## ${title}`, text] : [],
  );
  const fields = { from, to, idea, phase, blocking: blocking ? 'yes' : 'no', date };
  return writeDocument(fields, paragraphs(...body));
}
