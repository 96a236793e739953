// A forge acts on what it reads. A zero-width space leaves a text as it looks, and the forge idle.

const BREAK = '\u200B';
const CLOSING =
  /\b(clo|fi|res|imp|reo)(?=(?:s|x|olv|lement|pen)(?:e|es|ed|s|ing)?\b[\s:*_`[(<]{1,20}(?:issues?\s{1,20})?\S{0,300}\d)/gi;
const SIGILS = /@(?=[^\s])|#(?=\d)|\bGH-(?=\d)|&(?=#|\w{1,32};)|!(?=[[\d])|<(?=[!/?a-z])/gi;

/** The text with no mention, issue reference, closing or reopening keyword, image or HTML in it. */
export function inert(text: string): string {
  return text.replaceAll('\r', '').replace(CLOSING, `$1${BREAK}`).replace(SIGILS, `$&${BREAK}`);
}
