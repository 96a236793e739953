import { unreadKeys, weighDoubts, type Doubt } from '../../../documents/doubts.js';
import { sha256 } from '../../../documents/hash.js';
import { readJsonReply } from '../../../documents/json-reply.js';
import { opensWithReasoning } from '../../../documents/reasoning.js';
import { schemaOf, type CompiledSchema, type Schema } from '../../../documents/schema.js';
import { normalizeText, oneLine } from '../../../documents/text.js';
import { PlenumError } from '../../../engine/errors.js';
import type { Scope } from '../../../engine/protocol.js';
import { accepted, rejected, type Checked, type Reply } from '../../../engine/turn-definition.js';
import { choiceIn, idMeant, idsOf, otherChoiceIn, withChoice, type Choices } from '../choices.js';
import type { DecideContext, DraftValue, SynthesisValue, Verdict } from '../context.js';
import { sectionProblems } from '../document/decision-text.js';
import synthesisSchema, { type Shape as RawSynthesis } from './synthesis.generated.js';
import verdictSchema, { type Shape as RawVerdict } from './verdict.generated.js';

// The validators of both turns. They are pure, so `verify` can also run them on a document's log.

/** A reply's `choice`, which is ignored unless the run has choices. */
type Choice = string | null | undefined;

export type VerdictReply = ReturnType<typeof verdictOf>;
export type SynthesisReply = ReturnType<typeof synthesisOf>;

/** A valid reply's value for the machine, and its new draft if it has one. */
type Judged<TValue> = Checked<{ value: TValue; text?: string }>;

type ReplyScope = Pick<Scope<DecideContext>, 'context' | 'texts'>;

const idSchema = (choices: Choices) => ({ type: 'string', enum: idsOf(choices) });
const noChoice = (choices: Choices) => `"choice" must be one of ${JSON.stringify(idsOf(choices))}.`;

/** Nothing can be endorsed while there is no text under review. */
function verdictsOf({ iteration, current }: DecideContext): Verdict[] {
  if (current === null) return ['REVISE', 'IMPASSE'];
  return iteration === 'alternating'
    ? ['ACCEPT', 'REVISE', 'IMPASSE']
    : ['CONVERGED', 'ACCEPT_PEER', 'REVISE', 'IMPASSE'];
}

/** What a peer is asked for: one of the verdicts that it may give now, and its concerns. */
export function verdictReply(scope: ReplyScope, current: string | undefined) {
  const { context } = scope;
  const verdict = { type: 'string', enum: verdictsOf(context) };
  const choice = context.choices && { anyOf: [idSchema(context.choices), { type: 'null' }] };
  const required = ['verdict', 'reasoning', 'concerns'];
  const schema = schemaToShow<RawVerdict>(verdictSchema, { verdict }, choice, required);
  const accept = (given: Reply<RawVerdict & { choice?: Choice }>) => {
    const reply = verdictOf(given.json, given.json.choice);
    const doubts = [
      ...unreadKeys(given.json, schema.json, '"concerns"'),
      ...reasoningIn('proposed_artifact', reply.proposed_artifact ?? ''),
      ...otherText(given.json, current),
    ];
    return storeIfValid(scope, weighDoubts(doubts, given), judgeVerdict(reply, context, current));
  };
  return { schema, accept };
}

export function synthesisReply(scope: ReplyScope, current: string | undefined) {
  const { context } = scope;
  const choice = context.choices && idSchema(context.choices);
  const schema = schemaToShow<RawSynthesis>(synthesisSchema, {}, choice);
  const accept = (given: Reply<RawSynthesis & { choice?: Choice }>) => {
    const reply = synthesisOf(given.json, given.json.choice);
    const doubts = [
      ...unreadKeys(given.json, schema.json, '"unresolved_disagreements"'),
      ...reasoningIn('synthesized_artifact', reply.synthesized_artifact),
    ];
    return storeIfValid(scope, weighDoubts(doubts, given), judgeSynthesis(reply, context, current));
  };
  return { schema, accept };
}

/**
 * Shows the agent a stricter schema than is checked here. `judgeVerdict` and `judgeSynthesis` check
 * the rest, because they can explain a mistake better.
 */
function schemaToShow<TJson>(
  compiled: CompiledSchema,
  changed: object,
  choice: object | undefined,
  required = compiled.json.required as string[],
): Schema<TJson> {
  const { json } = compiled;
  const properties = { ...(json.properties as object), ...changed, ...(choice && { choice }) };
  const needed = choice ? [...required, 'choice'] : required;
  return { ...schemaOf<TJson>(compiled), json: { ...json, required: needed, properties } };
}

async function storeIfValid<TValue>(
  { texts }: ReplyScope,
  { problems, warnings }: ReturnType<typeof weighDoubts>,
  judged: Judged<TValue>,
): Promise<Checked<TValue>> {
  if (problems.length > 0) return rejected(...problems);
  if (!judged.ok) return judged;
  if (judged.value.text !== undefined) await texts.put(judged.value.text);
  return accepted(judged.value.value, warnings);
}

/** Reads a reply that has been accepted before. `choice` is the id that it was taken to mean. */
export function readVerdict(text: string, choice?: Choice): Checked<VerdictReply> {
  const read = readJsonReply(text, schemaOf<RawVerdict>(verdictSchema), { recorded: true });
  return read.ok ? accepted(verdictOf(read.value, choice)) : read;
}

export function readSynthesis(text: string, choice?: Choice): Checked<SynthesisReply> {
  const read = readJsonReply(text, schemaOf<RawSynthesis>(synthesisSchema), { recorded: true });
  return read.ok ? accepted(synthesisOf(read.value, choice)) : read;
}

function verdictOf(json: RawVerdict, choice: Choice) {
  return {
    verdict: json.verdict,
    reasoning: json.reasoning,
    critique: json.critique ?? undefined,
    proposed_artifact:
      json.verdict === 'REVISE' ? (json.proposed_artifact ?? undefined) : undefined,
    concerns: distinct(json.concerns ?? []),
    choice,
  };
}

function synthesisOf(json: RawSynthesis, choice: Choice) {
  return {
    synthesized_artifact: json.synthesized_artifact,
    synthesis_reasoning: json.synthesis_reasoning,
    unresolved_disagreements: distinct(json.unresolved_disagreements),
    choice,
  };
}

/**
 * Refuses a document that opens with the model's reasoning, where a draft could pass for a section.
 */
function reasoningIn(field: string, text: string): Doubt[] {
  const problem = `"${field}" opens with your reasoning. Give only the document there.`;
  return opensWithReasoning(text) ? [{ problem }] : [];
}

/**
 * Warns if a peer endorses the text under review but sends another text along, which is ignored.
 */
function otherText({ verdict, proposed_artifact: text }: RawVerdict, current?: string): Doubt[] {
  if (verdict === 'REVISE' || verdict === 'IMPASSE' || current === undefined) return [];
  // One word, such as "N/A", only fills the field.
  if (
    !text?.trim().includes(' ') ||
    oneLine(withChoice(text, choiceIn(current))) === oneLine(current)
  )
    return [];
  return [{ warning: 'A peer endorsed the text under review. The text sent along was ignored.' }];
}

/** Validates a peer's reply. `current` is the text under review, if there is one. */
export function judgeVerdict(
  reply: VerdictReply,
  context: DecideContext,
  current: string | undefined,
): Judged<DraftValue> {
  const allowed = verdictsOf(context);
  const verdict = allowed.find((candidate) => candidate === reply.verdict);
  if (!verdict) {
    const why = current === undefined ? ' There is no text to endorse yet.' : '';
    return rejected(`"verdict" must be one of ${JSON.stringify(allowed)}.${why}`);
  }
  const { choices } = context;
  const choice = choices && idMeant(reply.choice, choices);
  const value = { verdict, draft: context.current, ...(choices && { choice }) };
  if (verdict === 'IMPASSE') {
    if (reply.reasoning.trim() !== '') return accepted({ value: { ...value, draft: null } });
    return rejected('IMPASSE needs "reasoning" that says what cannot be resolved.');
  }
  if (choices && !choice)
    return rejected(`${noChoice(choices)} If none will do, say "IMPASSE" and why.`);
  if (verdict === 'REVISE') {
    const draft = reply.proposed_artifact ?? '';
    const problems = draftProblems('proposed_artifact', draft, choice, choices);
    if (problems.length > 0) return rejected(...problems);
    const text = withChoice(draft, choice);
    return accepted({ value: { ...value, draft: hashOf(text, context, current) }, text });
  }
  const endorsed = choiceIn(current ?? '');
  if (!choices || choice === endorsed) return accepted({ value });
  return rejected(
    `You endorse a text that chooses ${JSON.stringify(endorsed)}, but your "choice" is ${JSON.stringify(choice)}. If that is your choice, say "REVISE" and give a document that recommends it.`,
  );
}

export function judgeSynthesis(
  reply: SynthesisReply,
  context: DecideContext,
  current: string | undefined,
): Judged<SynthesisValue> {
  const { choices } = context;
  const choice = choices && idMeant(reply.choice, choices);
  if (choices && !choice) return rejected(noChoice(choices));
  const { synthesized_artifact: written, unresolved_disagreements: open } = reply;
  const problems = draftProblems('synthesized_artifact', written, choice, choices);
  if (problems.length > 0) return rejected(...problems);
  const text = withChoice(written, choice);
  const set = open.map((point) => oneLine(point).toLowerCase()).sort();
  const disagreements = set.length === 0 ? null : sha256(set.join('\n'));
  const draft = hashOf(text, context, current);
  return accepted({ value: { draft, ...(choice && { choice }), disagreements }, text });
}

function draftProblems(field: string, draft: string, choice: Choice, choices?: Choices): string[] {
  const otherChoice = choices && choice ? otherChoiceIn(draft, choice, choices) : [];
  return [...sectionProblems(field, withChoice(draft, choice)), ...otherChoice];
}

/**
 * Unwraps a stored reply. It was valid when it was accepted, so a problem means a damaged record.
 */
export function unwrapStored<TValue>(checked: Checked<TValue>): TValue {
  if (checked.ok) return checked.value;
  const message = `A reply on record is not valid: ${checked.problems.join(' ')}`;
  throw new PlenumError('RECORD_INVALID', message, { next: 'Start a new run.' });
}

export function distinct(texts: readonly string[]): string[] {
  return [...new Set(texts.map((text) => text.trim()).filter(Boolean))];
}

/**
 * A draft's hash. Above minimal agency, one that differs from `current` only in trailing whitespace
 * gets the hash of `current`.
 */
function hashOf(draft: string, { agency }: DecideContext, current: string | undefined): string {
  const same = current !== undefined && agency !== 'minimal' && tidy(draft) === tidy(current);
  return sha256(same ? current : draft);
}

function tidy(text: string): string {
  const lines = normalizeText(text).trimEnd().split('\n');
  return lines.map((line) => line.trimEnd()).join('\n');
}
