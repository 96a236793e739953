import { readDocument, setFields, listField } from '../../src/documents/frontmatter.js';
import { inlineText } from '../../src/documents/inline-text.js';
import { readJsonReply } from '../../src/documents/json-reply.js';
import { findSection, outline } from '../../src/documents/markdown.js';
import { holdsSecret, scrubSecrets } from '../../src/documents/secrets.js';
import { PlenumError } from '../../src/engine/errors.js';
import { accepted, rejected } from '../../src/engine/turn-definition.js';
import { readListing } from '../../src/protocols/parley/artifacts/dispositions.js';
import { readFindings } from '../../src/protocols/parley/artifacts/findings.js';
import { readNote } from '../../src/protocols/parley/artifacts/notes.js';
import { readPrompt } from '../../src/protocols/parley/artifacts/prompt.js';
import { readReceipts } from '../../src/protocols/parley/artifacts/receipts.js';
import { readReport } from '../../src/protocols/parley/artifacts/report.js';
import { appendSignoff, readSigned } from '../../src/protocols/parley/artifacts/signoffs.js';
import { readVerdict } from '../../src/protocols/parley/artifacts/verdict.js';
import { readIdea } from '../../src/protocols/parley/reading/idea.js';
import { validate } from '../../src/protocols/parley/turns/validator.js';
import { unaccounted } from '../../src/protocols/parley/reading/open-findings.js';
import { reviewValidator } from '../../src/protocols/parley/turns/review.js';

export const verdictSchema = {
  json: {},
  check: (value: unknown) =>
    (value as { verdict?: unknown } | null)?.verdict === 'pass' ? accepted(value) : rejected('No.'),
};

function occasion() {
  const texts = new Map([['ideas/idea/00-prompt.md', '---\nparticipants: [ann, bo]\n---\n']]);
  const idea = readIdea('idea', { texts, unreadable: new Map() });
  return { idea, record: idea.record, agent: 'bo', today: '2026-03-02' };
}

export const PARSERS = {
  frontmatter(text: string) {
    const document = readDocument(text);
    return [readPrompt(document), listField(document, 'a'), setFields(text, { a: 'b' })];
  },
  outline: (text: string) => findSection(outline(text), 'Findings'),
  signoffs: (text: string) => appendSignoff(text, 'bo', '### bo'),
  verdict: readVerdict,
  fixes: (text: string) => readListing(readSigned(text, []), 'Agreed fixes'),
  review: (text: string) => validate(reviewValidator(occasion()), text),
  accounting: (text: string) =>
    unaccounted(
      readSigned(text, []),
      readFindings(outline(text)).map((it) => ({ ...it, reviewer: 'bo' })),
    ),
  report: readReport,
  note: (text: string) =>
    readNote('bo-to-user_idea_topic.md', text, { slug: 'idea', agents: ['bo'] }),
  receipts: readReceipts,
  json: (text: string) => readJsonReply(text, verdictSchema),
  secrets: (text: string) => [holdsSecret(text), scrubSecrets(text)],
  inline: inlineText,
};

export type Parser = keyof typeof PARSERS;

/** Says whether the parser read the text or refused it by name. Any other error is thrown. */
export function parse(parser: Parser, text: string): 'read' | 'refused' {
  try {
    PARSERS[parser](text);
    return 'read';
  } catch (error) {
    const codes = ['FRONTMATTER_REFUSED', 'FORMAT_TOO_NEW'];
    if (error instanceof PlenumError && codes.includes(error.code)) return 'refused';
    throw error;
  }
}
