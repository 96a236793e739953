import { oneLine } from '../../../documents/text.js';

// The upstream protocol has the facilitator record that "the user explicitly authorizes a solo
// exception", and gives that note no name or form.

const SOLO = /\bsolo[ _-](?:exception|run|mode)/i;
const GRANTS = '(?:authori[sz]e[sd]|approve[sd]|grant(?:s|ed))';
const PERSON = '(?:user|owner|maintainer|human)';
const CONSENT = '(?:authori[sz]ation|approval|permission|consent)';
const BY_USER = new RegExp(
  `\\b${PERSON}(?:['’]s)?[ -](?:has )?(?:explicit(?:ly)? )?(?:${GRANTS}|${CONSENT})\\b|` +
    `\\b(?:${GRANTS}|${CONSENT})[ _-](?:by|of|from):? (?:the )?${PERSON}\\b`,
  'i',
);
const DOUBT =
  /\?|n['’]t\b|\b(?:no|not|never|without|if|unless|until|once|when|whether|be|need\w{0,2}|requir\w{1,3}|request\w{0,3}|ask\w{0,3}|a?wait\w{0,3}|pending|missing|denied|refused|revoked|withdrawn|false)\b/i;

export function mentionsSoloException(text: string): boolean {
  return SOLO.test(text);
}

/** Whether a text says that the user has allowed one agent to work alone. Asking for it is not that. */
export function recordsSoloException(text: string): boolean {
  const grants = (clause: string): boolean => BY_USER.test(oneLine(clause)) && !DOUBT.test(clause);
  const clauses = text.replace(/[*`]/g, '').split(/[.,;]\s|\n[\n#-]|\b(?:because|since)\b/);
  return SOLO.test(text) && clauses.some(grants);
}
