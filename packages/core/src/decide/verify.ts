import { readDocument, textField } from '../documents/frontmatter.js';
import { readJsonReply } from '../documents/json-reply.js';
import { schemaOf } from '../documents/schema.js';
import { normalizeText } from '../documents/text.js';
import type { Scope } from '../engine/protocol.js';
import type { DecideContext } from './context.js';
import { decisionOf, type Decision } from './decision.js';
import { parseDecision } from './document/parse.js';
import { renderDecision } from './document/render.js';
import { significantLines } from './document/significant-lines.js';
import type { DecidePorts } from './protocol.js';
import { recordOf } from './record.js';
import { replay } from './replay.js';
import synthesisSchema from './turns/synthesis.generated.js';
import verdictSchema from './turns/verdict.generated.js';

export interface DecisionCheck {
  /** What the turns on record lead to. Absent if they are invalid, or not yet at an end. */
  decision?: Decision;
  violations: string[];
  warnings?: string[];
}

export function isDecisionDocument(text: string): boolean {
  return (
    /^<!-- consensus:consensus-resolution\s*$/m.test(text) ||
    textField(readDocument(text), 'kind') === 'consensus-decide'
  );
}

/**
 * Replays the log of a decision document, writes the document again from it, and compares the
 * two. This shows that the document follows from its log, not who wrote the log.
 */
export function verifyDecisionDocument(text: string): DecisionCheck {
  const document = normalizeText(text);
  const record = parseDecision(document);
  if (!record.ok) return { violations: record.problems };
  const replayed = replay(record.value);
  if (!replayed.ok) return { violations: replayed.problems };
  const decision = decisionOf(replayed.value);
  if (!decision) return { violations: ['The log ends while the peers still owe turns.'] };
  const expected = renderDecision({ record: record.value, replayed: replayed.value, decision });
  return { decision, violations: differences(document, expected) };
}

/** Recomputes a run from the bytes of its replies, and compares that with its journal's fields. */
export async function verifyDecisionRun(
  scope: Pick<Scope<DecideContext, DecidePorts>, 'context' | 'ports' | 'facts' | 'texts'>,
): Promise<DecisionCheck> {
  const { settings } = scope.ports;
  const inputs = [settings.options, ...settings.context.map(({ text }) => text)];
  await Promise.all(inputs.map((hash) => scope.texts.get(hash)));
  const replayed = replay(await recordOf(scope.ports, scope));
  if (!replayed.ok) return { violations: replayed.problems };
  const agrees = standing(replayed.value.snapshot.context) === standing(scope.context);
  return {
    decision: decisionOf(replayed.value),
    violations: agrees ? [] : ['The verdicts in the journal are not those in the stored replies.'],
    warnings: await doubtfulReplies(scope),
  };
}

/** The replies that an earlier version accepted, although they can be read in more than one way. */
async function doubtfulReplies({
  facts,
  texts,
}: Pick<Scope<unknown, unknown>, 'facts' | 'texts'>): Promise<string[]> {
  const warnings: string[] = [];
  for (const fact of facts) {
    if (fact.type !== 'turn.accepted') continue;
    const schema = schemaOf(fact.kind === 'draft' ? verdictSchema : synthesisSchema);
    const read = readJsonReply(await texts.get(fact.reply), schema);
    if (read.ok) continue;
    const why = read.problems.join(' ');
    warnings.push(`${fact.task}: This version would not have counted its reply so. ${why}`);
  }
  return warnings;
}

/** Names the first line at which a document departs from what its log leads to. */
export function differences(document: string, expected: string): string[] {
  const [found, wanted] = [significantLines(document), significantLines(expected)];
  const at = [...wanted, undefined].findIndex((line, index) => line?.key !== found[index]?.key);
  if (at === -1) return [];
  const show = (line?: { text: string }): string =>
    line ? JSON.stringify(line.text.trim().slice(0, 160)) : 'the end of the document';
  const where = found[at] ? `Line ${found[at].number}` : 'The end';
  return [
    `${where} does not follow from the log: expected ${show(wanted[at])}, found ${show(found[at])}.`,
  ];
}

function standing({ round, current, endorsers, positions, stop }: DecideContext): string {
  const stances = positions.map(({ peer, verdict, draft }) => [peer, verdict, draft]);
  return JSON.stringify([round, current, endorsers, stances, stop]);
}
