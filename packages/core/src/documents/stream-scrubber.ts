import { scrubSecrets } from './secrets.js';

/** The most text that is held back. It is longer than any secret that `scrubSecrets` knows. */
const LONGEST_HELD = 32 * 1024;
const LEFT_OUT = '[too long to show]';
/** The starts of the secrets whose form has spaces in it. */
const OPEN_HEADER = /Authorization: (?:\w+ )?$/i;
const OPEN_KEY =
  /-----BEGIN (?:[A-Z ]{0,41}|[A-Z ]{0,30}PRIVATE KEY-----(?:(?!-----END)[^])*(?:-----END [A-Z ]*)?)$/;

/**
 * Removes secrets from a stream of text. It holds back only what may be the start of a secret,
 * usually the last word. The caller may add to `known` while it is in use.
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

/**
 * Where the last word starts. Keys are ASCII, so only its ASCII tail counts, and text without
 * spaces, such as Chinese, is not held back. A URL counts whole.
 */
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
