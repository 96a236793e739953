import { sha256 } from '../../documents/hash.js';
import { normalizeText } from '../../documents/text.js';

const FILLER = new Set(['a', 'an', 'the', 'to', 'of', 'for', 'in', 'on', 'and', 'with', 'please']);
const MOST_WORDS = 5;
/** Needs two letters in a row, since a single one such as π may be a symbol in a Latin text. */
const OTHER_SCRIPT = /[^\P{L}\p{Script=Latin}]{2}/u;

/** The task's first words. Where some are in another script, a hash stands in for them. */
export function slugFor(task: string): string {
  const line = firstLine(task);
  const other = line.search(OTHER_SCRIPT);
  const isLatin = other === -1 || wordsOf(line.slice(0, other)).length === MOST_WORDS;
  if (isLatin || wordsOf(line).length === 0) return latinSlug(task);
  return `${latinSlug(task)}-${sha256(normalizeText(task).trim()).slice(0, 6)}`;
}

/** The slug that a task's Latin words alone give it. */
export function latinSlug(task: string): string {
  const slug = wordsOf(firstLine(task)).join('-').slice(0, 48).replace(/-$/, '');
  return slug === '' ? `idea-${sha256(task).slice(0, 8)}` : slug;
}

function firstLine(task: string): string {
  const line = task.trimStart().slice(0, 200).split('\n')[0] ?? '';
  return line.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

function wordsOf(line: string): string[] {
  return (line.match(/[a-z0-9]+/g) ?? []).filter((word) => !FILLER.has(word)).slice(0, MOST_WORDS);
}
