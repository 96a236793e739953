import { findSection, outline } from '../../../documents/markdown.js';
import { hasUnmarkedAlternative } from '../artifacts/alternatives.js';
import { deckLanguage, namesLanguage } from '../language.js';
import { COOPERATION, FINAL, PROMPT, REPORT, roundDir } from '../paths.js';
import type { IdeaFile } from '../reading/folder.js';
import { entryOf } from '../record.js';
import type { Verifier } from './verifier.js';

// Checks the rules on evidence and language, as far as a program can. These only ever warn.

const CLAIM_VERDICT = /\b(CONFIRMED|WRONG|REFUTED)\b/;
const PROVENANCE = /\b(PRIMARY|SECONDARY|RECALL)\b/;
const ENGLISH = new Set('the and of to is that it for with not this are be or as'.split(' '));
/**
 * Words that are common in German, French, Spanish, Portuguese, Italian, Dutch or Slavic, but not
 * in English.
 */
const FOREIGN = new Set(
  (
    'der die das und ist nicht mit ein eine le les et est une des du pour dans que el los las ' +
    'una por para con não uma il che di della het een niet van je se na nie pre jest się'
  ).split(' '),
);
const FEWEST_SIGNS = 8;

export function verifyDiscipline(verifier: Verifier): void {
  const { folder, drafts } = verifier;
  const written = [...folder.roundFiles(), ...drafts].map(({ file }) => file);
  const files = new Set([...written, folder.file(FINAL), folder.file(REPORT)]);
  for (const file of files) if (file) verifyProse(verifier, file);
  verifyAlternatives(verifier);
  verifyAdversary(verifier);
  verifyDraft(verifier);
}

function verifyProse({ deck, warn }: Verifier, { path, document }: IdeaFile): void {
  const prose = outline(document.body).prose.join('\n');
  const untagged = prose.split('\n\n').some((it) => CLAIM_VERDICT.test(it) && !PROVENANCE.test(it));
  if (untagged) warn(path, 'A verdict on a claim has no PRIMARY, SECONDARY or RECALL tag.');
  if (looksForeign(prose) && namesLanguage('en', deckLanguage(deck.texts.get(COOPERATION)))) {
    warn(path, 'It does not look like English, the rule unless COOPERATION.md sets another.');
  }
}

function looksForeign(prose: string): boolean {
  const latin = prose.match(/\p{Script=Latin}/gu)?.length ?? 0;
  const other = (prose.match(/\p{L}/gu)?.length ?? 0) - latin;
  if (other >= FEWEST_SIGNS && other > latin / 3) return true;
  const words = prose.toLowerCase().match(/\p{L}+/gu) ?? [];
  const foreign = words.filter((word) => FOREIGN.has(word)).length;
  return foreign >= FEWEST_SIGNS && foreign > words.filter((word) => ENGLISH.has(word)).length;
}

/** Warns of unmarked alternatives, but only if the idea's prompts asked for the marks. */
function verifyAlternatives({ folder, warn }: Verifier): void {
  if (!folder.all('kickoff')[0]?.asksForMarks) return;
  for (const { file } of folder.filed('design', 1)) {
    if (!hasUnmarkedAlternative(file.document.body)) continue;
    warn(file.path, 'An existing alternative is marked neither constraint-forced nor inherited.');
  }
}

function verifyAdversary({ folder, record: { design }, warn }: Verifier): void {
  const files = folder.filed('design', 2);
  const argues = ({ file }: { file: IdeaFile }): boolean =>
    findSection(outline(file.document.body), 'Adversarial alternative') !== undefined;
  const closed = design.round > 2 || design.draft !== undefined;
  if (closed && files.length > 1 && !files.some(argues)) {
    warn(roundDir(2), 'No file has an "Adversarial alternative".');
  }
}

function verifyDraft({ record, draft, warn }: Verifier): void {
  if (!draft) return;
  if (/\bDISPUTED\b/.test(draft.draft) && !findSection(draft.outline, 'Verdict conflicts')) {
    warn(draft.file.path, 'It marks a claim DISPUTED, but has no "Verdict conflicts".');
  }
  const { participants, families } = record.policy;
  const [family, ...others] = new Set(participants.map((agent) => entryOf(families, agent)));
  if (participants.length > 1 && family !== undefined && others.length === 0) {
    warn(PROMPT, `Every participant runs on ${family}, so their agreement is correlated.`);
  }
}
