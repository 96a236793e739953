const SENTENCE =
  'A scripted agent wrote this sentence, to give its reply the length of a real one. ';

/** About `bytes` of text, which differs with `mark`. */
export function prose(bytes, mark = '') {
  return `${mark} ${SENTENCE.repeat(Math.ceil(bytes / SENTENCE.length))}`.trim();
}
