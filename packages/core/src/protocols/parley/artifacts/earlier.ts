import { wordsOf } from './denial.js';

// What a later review says about the findings of the round before, which it knows by their titles.

const RESOLVED =
  /\b(?:resolve[ds]|fixe[ds]|address(?:ed|es)|closed|made|added|verified|confirmed fixed|withdrawn?|concur|gone|no longer|fix \d)\b/i;
const UNRESOLVED = /\b(?:not|never|still|but|however|partly|partially|new)\b|n['’]t\b/i;
const LOOKS_BACK =
  /\b(?:earlier|previous|prior)\W{1,4}(?:\w{1,12}\W{1,4})?(?:finding|issue|review|round|critical|major|minor|nit)|\b(?:last round|round[ -]\d)/i;
/** A verdict that ends its clause, as in "The leak is fixed." and not in "a fixed size". */
const VERDICT =
  /(?:\b(?:is|are|was|were|been|now|both|finding)|[:—–(|*✅.-]) ?(?:resolved|fixed|addressed|withdrawn)(?: ?[^\w -]|$| (?:in|by|at) )/iu;
const STANCE =
  /\b(?:your?\b(?!.{0,20}(?:miss|overlook))|their|(?:dis)?agree[ds]?|differ|concur|holds?|held|confirm\w{0,3}|valid|same|dismiss\w{0,3}|defer\w{0,3})\b/i;
const STILL_WRONG =
  /(?:\bnot|n['’]t|\bpartly|\bpartially) (?:(?:been|yet|fully|really) ){0,2}(?:fixed|resolved|addressed|made|applied)\b|\bun(?:resolved|fixed|addressed)\b|\b(?:still|remains?) (?:open|present|there|stands|reproduc|broken|crashes|occurs)/i;
const SET_ASIDE = /\b(?:defer|dismiss|withdr|follow-up|no (?:\w{1,12} ){0,2}finding|none\b)/i;

/** Whether a sentence is about a finding that is dealt with, or takes a stance on a peer's. */
export function isSettled(
  sentence: string,
  titles: readonly string[],
  answersPeer: boolean,
): boolean {
  if (answersPeer && !/^\W{0,8}new\b/i.test(sentence)) {
    if (STANCE.test(sentence) || titles.some((title) => restates(sentence, title))) return true;
  }
  const text = withoutTitles(sentence, titles);
  const verdict = RESOLVED.exec(text);
  if (!verdict || /\b(?:be|to|get) $/i.test(text.slice(0, verdict.index).slice(-5))) return false;
  // What follows the verdict's own clause is its evidence, which may well hold a "not".
  const stop = text.slice(verdict.index).search(/[.:;(]| and /);
  const claim = stop === -1 ? text : text.slice(0, verdict.index + stop);
  // A sentence with a label such as "Critical:" may be a new finding, even if it names an earlier
  // round.
  const looksBack =
    LOOKS_BACK.test(text) && (text !== sentence || !/^\W{0,8}\w{1,12}\W{0,3}:/.test(text));
  return !UNRESOLVED.test(claim) && (looksBack || VERDICT.test(text));
}

/** The titles of the earlier findings that this line may be calling still unfixed. */
export function staysOpen(line: string, titles: readonly string[]): readonly string[] {
  const text = withoutTitles(line, titles);
  const at = text.search(STILL_WRONG);
  if (at === -1 || SET_ASIDE.test(text) || VERDICT.test(text.slice(0, at))) return [];
  const named = titles.filter((title) => line.includes(title));
  return named.length === 0 && LOOKS_BACK.test(text) ? titles : named;
}

/** Whether a text holds the title, or one of its words that has four letters or more. */
export function restates(text: string, title: string): boolean {
  const words = new Set(wordsOf(text).filter((word) => word.length > 3));
  return text.includes(title) || wordsOf(title).some((word) => words.has(word));
}

/** Replaces each title with a placeholder, so that its words are not read as the sentence's own. */
export function withoutTitles(text: string, titles: readonly string[] = []): string {
  return titles
    .reduce((rest, title) => rest.replace(title, 'earlier finding'), text)
    .replace(/finding["”*]{0,3}(?::| [—–-]) (?=resolved|fixed)/i, 'finding ');
}
