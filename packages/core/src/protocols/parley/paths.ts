import type { CodeBranch } from '../../engine/codebase.js';
import { PLAN_ROUND, twoDigits } from './record.js';
import { isProtocolChange } from './tracks.js';

// The deck's layout. An idea's files are named relative to the idea, the rest relative to the deck.

export const DECK_DIR = 'parley-deck';
export const COOPERATION = 'COOPERATION.md';
export const PROTOCOL_CHANGELOG = 'meta/protocol-changelog.md';
export const INBOX = 'inbox';
/** The inbox, relative to the project. */
export const INBOX_DIR = `${DECK_DIR}/${INBOX}`;

export const PROMPT = '00-prompt.md';
export const TRANSLATION = '00-translation.md';
export const CONSENSUS = 'consensus.md';
export const FINAL = 'FINAL.md';
export const REPORT = 'IMPLEMENTATION.md';
export const REVIEW_CONSENSUS = 'review/consensus.md';
export const RECEIPTS = '_receipts.jsonl';

export const roundDir = (round: number): string => `round-${twoDigits(round)}`;
/**
 * A design round's name in labels and notes. The user's own plan has no round, and is `consensus`.
 */
export const roundPhase = (round: number): string =>
  round === PLAN_ROUND ? 'consensus' : roundDir(round);
export const reviewDir = (round: number): string => `review/${roundDir(round)}`;

/** An idea's file, relative to the deck. */
export const inDeck = (slug: string, path: string): string => `ideas/${slug}/${path}`;

/** An idea's file, relative to the project. */
export const inProject = (slug: string, path: string): string =>
  `${DECK_DIR}/${inDeck(slug, path)}`;

/** On a forge, the branch of an idea's design. */
export const designBranch = (slug: string): string => `idea/${slug}`;

const BRANCH_PREFIX = 'feature/';

/** The branch for a new idea's code. For an existing idea, use `Idea.branch`. */
export function codeBranch(slug: string, prefix = BRANCH_PREFIX): CodeBranch {
  const alsoCode = isProtocolChange(slug) ? [`${DECK_DIR}/${COOPERATION}`] : [];
  const separator = /[/_-]$/.test(prefix) ? '' : '/';
  return { name: prefix + separator + slug, slug, alsoCode };
}

/** Whether two names are the same to a person: letter case and composed accents aside. */
export function sameName(one: string, other: string): boolean {
  return one === other || foldName(one) === foldName(other);
}

export const foldName = (name: string): string => name.normalize().toLowerCase();

/** Whether two hashes, of which either may be abbreviated, name one commit. */
export function sameCommit(one: string | undefined, other: string | undefined): boolean {
  if (one === undefined || other === undefined) return false;
  const [short = '', long = ''] = [one, other]
    .map((commit) => commit.toLowerCase())
    .sort((a, b) => a.length - b.length);
  return short === long || (short.length >= 7 && long.startsWith(short));
}

/** Whether a text holds this id as a word of its own. */
export function names(text: string, agent: string): boolean {
  return text
    .split(/[^\p{L}\p{N}._-]+/u)
    .some((word) => word.replace(/^[._-]+|[._-]$/g, '') === agent);
}
