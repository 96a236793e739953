import { readDocument, textField } from '../../../documents/frontmatter.js';
import { outline } from '../../../documents/markdown.js';
import { foldName } from '../paths.js';
import { positionOf } from '../reading/design.js';
import type { RoundFile } from '../reading/folder.js';
import { readFindings } from './findings.js';
import { USER } from './notes.js';
import { uncounted } from './uncounted.js';

// What a mechanical repair may change: a file's form, and nothing that its author said.

export const REPAIRED_BY = 'repaired-by';

const SECTION_TITLES = new Set([
  ...['summary', 'proposed approach', 'existing alternatives', 'concerns open questions', 'risks'],
  ...['position changes since prior round', 'responses to others', 'new concerns questions'],
  ...['adversarial alternative', 'current proposal', 'refutation attempts', 'findings'],
  ...['responses to other reviewers', 'updated findings', 'open questions'],
]);

/** A field that Plenum reads, with the items of its list. */
const FIELD =
  /^[ \t]*(?:agent|idea|(?:review-)?round|objections|track-floor|reviewed-commit|findings) ?:.*(?:\n[ \t]*- .*)*/gim;

/** The file's idea, round and author, which its frontmatter should match. */
type Place = Omit<RoundFile, 'file'> & { slug: string; authors: readonly string[] };

/**
 * Names the first difference in meaning between two versions of a round's file, if there is one.
 */
export function changeOfMeaning(before: string, after: string, place: Place): string | undefined {
  const [counted, recounted] = [
    whatCounts(withFencedFrontmatter(before), place),
    whatCounts(after, place),
  ];
  const changed = Object.keys(counted).find(
    (key) => JSON.stringify(counted[key]) !== JSON.stringify(recounted[key]),
  );
  if (changed) return changed;

  const [said, nowSaid] = [wording(before, place), wording(after, place)];
  const at = [...said, ''].findIndex((line, index) => line !== (nowSaid[index] ?? ''));
  if (at !== -1) return `the wording, at "${(nowSaid[at] ?? said[at] ?? '').trim().slice(0, 60)}"`;

  // `wording` ignores an empty section, so a repair could fill one by nesting another title under
  // it.
  const { headings, lines } = outline(readDocument(after).body);
  const padded = headings.find(({ title, line, end }) => {
    const isUnwritten = SECTION_TITLES.has(fold(title)) && !said.includes(`## ${fold(title)}`);
    return isUnwritten && lines.slice(line + 1, end).some((it) => it.trim() !== '');
  });
  return padded && `the section "${padded.title}", which its author left empty`;
}

/** If a file has no readable frontmatter, makes one from the fields above its first heading. */
function withFencedFrontmatter(source: string): string {
  const text = unwrapped(source);
  if (readDocument(text).fields.size > 0) return text;
  const lines = text.split('\n');
  const end = lines.findIndex((line) => /^##/.test(line) || SECTION_TITLES.has(fold(line)));
  const header = lines.splice(0, end === -1 ? lines.length : end).join('\n');
  const fields = header.match(FIELD)?.map((it) => it.trim()) ?? [];
  const rest = header.replace(FIELD, '').replace(/^-{2,} *$/gm, '');
  return ['---', ...fields, '---', rest, ...lines].join('\n');
}

function unwrapped(text: string): string {
  return /^(`{3,})(?:markdown|md)?\n([^]*)\n\1$/.exec(text.trim())?.[2] ?? text;
}

function fold(title: string): string {
  return title
    .toLowerCase()
    .replace(/^\s*#+|[*_:/\s]+/g, ' ')
    .trim();
}

function whatCounts(text: string, place: Place): Record<string, unknown> {
  const { stage, round } = place;
  const document = readDocument(text);
  const { objects, floor } = positionOf({ document }, round);
  const foreign = ['agent', 'idea', 'round', 'review-round']
    .flatMap((key) => (textField(document, key) ? `${key}: ${textField(document, key) ?? ''}` : []))
    .filter((line) => !isBookkeeping(line, place));
  const position = {
    'what the file says that it is': foreign,
    'the objections': objects,
    'the track floor': floor,
  };
  if (stage === 'design') return position;
  const findings = readFindings(outline(document.body));
  return {
    ...position,
    'the findings': findings.map(({ severity, title }) => [severity, title]),
    'what may be a finding': uncounted(document).filter(({ line }) => line !== undefined).length,
    'the reviewed commit': textField(document, 'reviewed-commit'),
  };
}

/** The author's lines, without their spacing, the marks of headings, and empty sections. */
function wording(text: string, place: Place): string[] {
  const { lines, code } = outline(unwrapped(text));
  const said: string[] = [];
  let title: string | undefined;
  let inHeader = true;
  lines.forEach((line, index) => {
    const bare = line
      .trim()
      .replace(/^#+\s*/, '')
      .replace(/\s+/g, ' ');
    const folded = fold(bare);
    if (bare === '') return;
    if (!code[index] && SECTION_TITLES.has(folded)) {
      [title, inHeader] = [folded, false];
    } else if (!inHeader || !isBookkeeping(bare, place)) {
      if (title) said.push(`## ${title}`);
      // In code, indentation is meaning.
      said.push(code[index] ? `\t${line}` : bare);
      title = undefined;
    }
  });
  return said;
}

/**
 * Whether a line is a frontmatter fence, or a field that only repeats what the file's path says.
 */
function isBookkeeping(line: string, { slug, agent, round, authors }: Place): boolean {
  const [, key, value = ''] = /^([\w-]+): ?(.*)$/.exec(foldName(line).replace(/["'`@]/g, '')) ?? [];
  const isPeerFile = (item: string): boolean =>
    authors.some((id) => foldName(id) === item.replace(/\/(review\/)?round-\d+(\.md)?$/, ''));
  switch (key) {
    case 'agent':
      return value === foldName(agent);
    case 'idea':
      return value === foldName(slug);
    case 'round':
    case 'review-round':
      return Number(value) === round;
    case 'date':
      return /^[\d./ -]*$/.test(value);
    case 'responding-to':
      return (value.match(/[^\s,[\]]+/g) ?? []).every(isPeerFile);
    case REPAIRED_BY:
      return value === USER;
    default:
      return /^-{2,}$/.test(line);
  }
}
