// Forges act on mentions and keywords in a text. A zero-width space stops that, and cannot be seen.

const BREAK = '\u200B';
const CLOSING =
  /\b(clo|fi|res|imp|reo)(?=(?:s|x|olv|lement|pen)(?:e|es|ed|s|ing)?\b[\s:*_`[(<]{1,20}(?:issues?\s{1,20})?\S{0,300}\d)/gi;
const SIGILS = /@(?=[^\s])|#(?=\d)|\bGH-(?=\d)|&(?=#|\w{1,32};)|!(?=[[\d])|<(?=[!/?a-z])/gi;

/**
 * Escapes mentions, issue references, closing keywords, images and HTML, so that a forge ignores
 * them.
 */
export function inert(text: string): string {
  return text.replaceAll('\r', '').replace(CLOSING, `$1${BREAK}`).replace(SIGILS, `$&${BREAK}`);
}
