import { scrubSecrets } from './secrets.js';

/** More than any secret that `scrubSecrets` knows. */
const LONGEST_HELD = 32 * 1024;
const LEFT_OUT = '[too long to show]';
/** The starts of the secrets whose form has spaces in it. */
const OPEN_HEADER = /Authorization: (?:\w+ )?$/i;
const OPEN_KEY =
  /-----BEGIN (?:[A-Z ]{0,41}|[A-Z ]{0,30}PRIVATE KEY-----(?:(?!-----END)[^])*(?:-----END [A-Z ]*)?)$/;

/**
 * Passes text on as it comes, without its secrets. It holds back only what the next piece could
 * make a secret of, which is usually the last word. `known` may grow while it is in use.
 */
export function streamScrubber(known: readonly string[], sink: (text: string) => void) {
  let held = '';
  let isSkipping = false;
  const release = (length: number): void => {
    const text = held.slice(0, length);
    held = held.slice(length);
    if (text !== '') sink(scrubSecrets(text, known));
  };
  return {
    write(text: string): void {
      held += isSkipping ? text.replace(/^\S+/, '') : text;
      isSkipping &&= held === '';
      release(safeLength(held, known));
      if (held.length <= LONGEST_HELD) return;
      // Any cut could split a secret, so all of the word goes.
      [held, isSkipping] = ['', true];
      sink(LEFT_OUT);
    },
    flush: (): void => release(held.length),
  };
}

/** How much of the text scrubs the same way whatever follows it. */
function safeLength(text: string, known: readonly string[], end = text.length): number {
  const word = startOfWord(text, end);
  const before = text.slice(0, word);
  const starts = [
    ...[OPEN_HEADER, OPEN_KEY].map((form) => before.search(form)),
    ...known.map((secret) => startOfSecretAcross(text, word, secret)),
  ].filter((start) => start !== -1);
  return starts.length === 0 ? word : safeLength(text, known, Math.min(...starts));
}

/** Keys are ASCII, so a script without spaces is not held up, except in an address. */
function startOfWord(text: string, end: number): number {
  let start = end;
  while (start > 0 && /\S/.test(text.charAt(start - 1))) start--;
  const address = text.slice(start, end).indexOf('://');
  let ascii = address === -1 ? end : start + address;
  while (ascii > start && /[!-~\ud800-\udbff]/.test(text.charAt(ascii - 1))) ascii--;
  return ascii;
}

function startOfSecretAcross(text: string, cut: number, secret: string): number {
  for (let start = Math.max(0, cut - secret.length + 1); start < cut; start++) {
    if (secret.startsWith(text.slice(start, start + secret.length))) return start;
  }
  return -1;
}
