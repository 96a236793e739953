import { asWritten, normalizeText } from '../../documents/text.js';
import { UsageError } from '../../engine/errors.js';
import type { Verification } from '../../runtime/run-handle.js';
import { decisionOf } from './decision.js';
import { isUpstreamDecision, parseDecision } from './document/parse.js';
import { renderDecision } from './document/render.js';
import { significantLines } from './document/significant-lines.js';
import { phaseOf, type DecideSnapshot } from './machine.js';
import type { DecideScope } from './record.js';
import { followLog } from './follow-log.js';
import { followRun } from './result.js';

/**
 * Marks a decision document. Either mark is enough, so one that has lost the other is still
 * checked.
 */
const MARK = /^(?:<!-- consensus:consensus-resolution|kind: *["']?consensus-decide["']?)[ \t]*$/m;

/** Checks a run's inputs against their hashes, and its document against its turns. */
export async function verify(scope: DecideScope): Promise<Partial<Verification>> {
  const { input, output: file } = scope.ports;
  const { options, context } = input.settings;
  for (const hash of [options, ...context.map(({ text }) => text)]) await scope.texts.get(hash);
  const { record, decided } = await followRun(scope);
  if (!decided) return { outcome: phaseOf(scope.snapshot as DecideSnapshot) };
  const outcome = decided.decision.status;
  if (file === null) return { outcome };

  const written = normalizeText((await scope.ports.read(file)) ?? '');
  // A later run may have overwritten the output, since all use the same default name.
  if (!written.includes(record.startedAt))
    return { outcome, warnings: [{ file, message: "It does not hold this run's document." }] };
  const messages = differences(written, renderDecision(decided));
  return { outcome, violations: messages.map((message) => ({ file, message })) };
}

export function verifyDocument(file: string, text: string): Verification | undefined {
  if (!MARK.test(text)) return undefined;
  if (isUpstreamDecision(text)) {
    const message = `Cannot verify ${file}: it has the form of the upstream tool, whose log does not say which text each peer judged.`;
    const next = 'Read its log yourself, or decide again with `plenum decide`.';
    throw new UsageError('NOT_VERIFIABLE', message, { next });
  }
  const { decision, violations } = verifyDecisionDocument(text);
  const notes = violations.map((message) => ({ file, message }));
  return { outcome: decision?.status ?? 'invalid', violations: notes, warnings: [] };
}

/**
 * Replays the log of a decision document, writes the document again from it, and compares the
 * two. This shows that the document follows from its log, not who wrote the log.
 */
export function verifyDecisionDocument(text: string) {
  const document = normalizeText(text);
  const record = parseDecision(document);
  if (!record.ok) return { violations: record.problems };
  const log = followLog(record.value);
  if (!log.ok) return { violations: log.problems };
  const decision = decisionOf(log.value);
  if (!decision) return { violations: ['The log ends while the peers still owe turns.'] };
  const expected = renderDecision({ record: record.value, log: log.value, decision });
  return { decision, violations: differences(document, expected) };
}

/** Names the first line at which a document departs from what its log leads to. */
function differences(document: string, expected: string): string[] {
  const [found, wanted] = [
    significantLines(asWritten(document)),
    significantLines(asWritten(expected)),
  ];
  const at = [...wanted, undefined].findIndex((line, index) => line?.key !== found[index]?.key);
  if (at === -1) return [];
  const show = (line?: { text: string }): string =>
    line ? JSON.stringify(line.text.trim().slice(0, 160)) : 'the end of the document';
  const where = found[at] ? `Line ${found[at].number}` : 'The end';
  return [
    `${where} does not follow from the log: expected ${show(wanted[at])}, found ${show(found[at])}.`,
  ];
}
