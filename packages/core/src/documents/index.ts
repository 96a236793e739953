export { frame, FRAMING_RULE, paragraphs } from './framing.js';
export { listField, readDocument, setFields, writeDocument } from './frontmatter.js';
export type { Document, Field } from './frontmatter.js';
export { sha256 } from './hash.js';
export { inlineText } from './inline-text.js';
export { askForJson, readJsonReply } from './json-reply.js';
export { memberSource } from './json-value.js';
export { blockQuote, codeBlock, findSection, outline } from './markdown.js';
export { withoutReasoning } from './reasoning.js';
export { shellWord } from './shell-word.js';
export { compileSchema, schemaOf, type CompiledSchema, type Schema } from './schema.js';
export { scrubSecrets, secretsIn } from './secrets.js';
export {
  byteLength,
  decodeText,
  encodingOf,
  firstFew,
  normalizeText,
  oneLine,
  plural,
} from './text.js';
