// `plenum/text`: helpers for the text that a protocol writes and a front end shows.
export { escapeRegExp } from './documents/escape-regexp.js';
export { paragraphs } from './documents/framing.js';
export { sha256 } from './documents/hash.js';
export { inertText, inlineText, quotedText } from './documents/inline-text.js';
export { blockQuote, codeBlock } from './documents/markdown.js';
export { scrubSecrets, secretsIn } from './documents/secrets.js';
export { shellWord } from './documents/shell-word.js';
export { shuffle } from './documents/shuffle.js';
export {
  asWritten,
  byteLength,
  decodeText,
  hasWords,
  normalizeText,
  oneLine,
  plural,
  titleOf,
} from './documents/text.js';
export { messageOf } from './engine/errors.js';
export { LIMITS } from './engine/limits.js';
export { describeCost } from './engine/usage.js';
export { displayName } from './roster/display-name.js';
