import { unreadKeys, weighDoubts, type Doubt } from '../../../documents/doubts.js';
import { sha256 } from '../../../documents/hash.js';
import { readJsonReply } from '../../../documents/json-reply.js';
import { opensWithReasoning } from '../../../documents/reasoning.js';
import { schemaOf, type Schema } from '../../../documents/schema.js';
import { normalizeText, oneLine } from '../../../documents/text.js';
import { PlenumError } from '../../../engine/errors.js';
import { accepted, rejected, type Checked, type Reply } from '../../../engine/turn-definition.js';
import { choiceIn, choiceOfDraft, idMeant, idsOf, withChoice } from '../choices.js';
import type { DecideContext, DraftValue, SynthesisValue, Verdict } from '../context.js';
import { sectionProblems } from '../document/decision-text.js';
import synthesisSchema from './synthesis.generated.js';
import verdictSchema from './verdict.generated.js';

// The validators of both turns. They are pure, so `verify` puts a committed document through them too.

type Critique = string | { own_previous?: string; peer_previous?: string };

export interface VerdictReply {
  verdict: string;
  reasoning: string;
  critique?: Critique;
  /** Kept only with `REVISE`. */
  proposed_artifact?: string;
  concerns: string[];
  /** Read only in a run with choices. */
  choice?: string | null;
}

export interface SynthesisReply {
  synthesized_artifact: string;
  synthesis_reasoning: string;
  unresolved_disagreements: string[];
  /** Read only in a run with choices. */
  choice?: string | null;
}

export interface RawVerdict extends Pick<VerdictReply, 'verdict' | 'reasoning' | 'choice'> {
  critique?: Critique | null;
  proposed_artifact?: string | null;
  concerns?: string[] | null;
}

/** Nothing can be endorsed while there is no text under review. */
function verdictsOf({ iteration, current }: DecideContext): Verdict[] {
  if (current === null) return ['REVISE', 'IMPASSE'];
  return iteration === 'alternating'
    ? ['ACCEPT', 'REVISE', 'IMPASSE']
    : ['CONVERGED', 'ACCEPT_PEER', 'REVISE', 'IMPASSE'];
}

/** The shape that a peer is asked for: with the verdicts that it may give now, and its concerns. */
export function askedVerdict(context: DecideContext): Schema<RawVerdict> {
  const schema = schemaOf<RawVerdict>(verdictSchema);
  const verdict = { type: 'string', enum: verdictsOf(context) };
  const properties = { ...(schema.json.properties as object), verdict };
  const required = ['verdict', 'reasoning', 'concerns'];
  const json = { ...schema.json, required, properties };
  return {
    ...schema,
    json: askingForChoice(json, context, (id) => ({ anyOf: [id, { type: 'null' }] })),
  };
}

export function askedSynthesis(context: DecideContext): Schema<SynthesisReply> {
  const schema = schemaOf<SynthesisReply>(synthesisSchema);
  return { ...schema, json: askingForChoice(schema.json, context, (id) => id) };
}

function askingForChoice(
  json: Record<string, unknown>,
  { choices }: DecideContext,
  shapeOf: (id: object) => object,
): Record<string, unknown> {
  if (!choices) return json;
  const choice = shapeOf({ type: 'string', enum: idsOf(choices) });
  const properties = { ...(json.properties as object), choice };
  return { ...json, required: [...(json.required as string[]), 'choice'], properties };
}

/** Reads a reply that has been accepted before. */
export const readVerdict = (text: string): Checked<VerdictReply> =>
  onRecord(text, schemaOf<RawVerdict>(verdictSchema), (reply) => takeVerdict(reply, undefined));

export const readSynthesis = (text: string): Checked<SynthesisReply> =>
  onRecord(text, schemaOf<SynthesisReply>(synthesisSchema), takeSynthesis);

function onRecord<TJson, TValue>(
  text: string,
  schema: Schema<TJson>,
  take: (reply: Reply<TJson>) => Checked<TValue>,
): Checked<TValue> {
  const read = readJsonReply(text, schema, { recorded: true });
  if (!read.ok) return read;
  return take({
    text,
    json: read.value,
    from: 'message',
    extras: {},
    sentBack: [],
    recorded: true,
  });
}

/** `current` is the text under review, if there is one. */
export function takeVerdict(
  given: Reply<RawVerdict>,
  current: string | undefined,
  asked: Pick<Schema<unknown>, 'json'> = verdictSchema,
): Checked<VerdictReply> {
  const { verdict, reasoning, critique, proposed_artifact: artifact, concerns } = given.json;
  const doubts = [
    ...unreadKeys(given.json, asked.json, '"concerns"'),
    ...(verdict === 'REVISE' ? reasoningIn('proposed_artifact', artifact ?? '') : []),
    ...otherText(given.json, current),
  ];
  return unlessInDoubt(doubts, given, {
    verdict,
    reasoning,
    critique: critique ?? undefined,
    proposed_artifact: verdict === 'REVISE' ? (artifact ?? undefined) : undefined,
    concerns: distinct(concerns ?? []),
  });
}

export function takeSynthesis(
  given: Reply<SynthesisReply>,
  asked: Pick<Schema<unknown>, 'json'> = synthesisSchema,
): Checked<SynthesisReply> {
  const doubts = [
    ...unreadKeys(given.json, asked.json, '"unresolved_disagreements"'),
    ...reasoningIn('synthesized_artifact', given.json.synthesized_artifact),
  ];
  return unlessInDoubt(doubts, given, {
    synthesized_artifact: given.json.synthesized_artifact,
    synthesis_reasoning: given.json.synthesis_reasoning,
    unresolved_disagreements: distinct(given.json.unresolved_disagreements),
  });
}

function unlessInDoubt<TValue>(doubts: Doubt[], given: Reply, value: TValue): Checked<TValue> {
  const { problems, warnings } = weighDoubts(doubts, given);
  return problems.length > 0 ? rejected(...problems) : accepted(value, warnings);
}

/** A section that is drafted in the reasoning would be taken for the real one. */
function reasoningIn(field: string, text: string): Doubt[] {
  const problem = `"${field}" opens with your reasoning. Give only the document there.`;
  return opensWithReasoning(text) ? [{ problem }] : [];
}

/** An endorsement is of the text under review, whatever text comes with it. */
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

/** `current` is the text under review, if there is one. */
export function judgeVerdict(
  reply: VerdictReply,
  context: DecideContext,
  current: string | undefined,
): Checked<DraftValue> {
  const allowed = verdictsOf(context);
  const verdict = allowed.find((candidate) => candidate === reply.verdict);
  if (!verdict) {
    const why = current === undefined ? ' There is no text to endorse yet.' : '';
    return rejected(`"verdict" must be one of ${JSON.stringify(allowed)}.${why}`);
  }
  const { choices } = context;
  const chosen = choices && { choice: idMeant(reply.choice, choices) };
  if (verdict === 'IMPASSE') {
    if (reply.reasoning.trim() !== '') return accepted({ verdict, draft: null, ...chosen });
    return rejected('IMPASSE needs "reasoning" that says what cannot be resolved.');
  }
  if (chosen?.choice === null) {
    const ids = JSON.stringify(idsOf(choices ?? []));
    return rejected(`"choice" must be one of ${ids}. If none will do, say "IMPASSE" and why.`);
  }
  if (verdict === 'REVISE') {
    const { proposed_artifact: draft = '', choice } = reply;
    const judged = judgeDraft('proposed_artifact', { draft, choice }, context, current);
    return judged.ok ? accepted({ verdict, ...judged.value }) : judged;
  }
  const endorsed = choiceIn(current ?? '');
  if (chosen && chosen.choice !== endorsed) {
    return rejected(
      `You endorse a text that chooses ${JSON.stringify(endorsed)}, but your "choice" is "${chosen.choice}". If that is your choice, say "REVISE" and give a document that recommends it.`,
    );
  }
  return accepted({ verdict, draft: context.current, ...chosen });
}

export function judgeSynthesis(
  { synthesized_artifact: draft, unresolved_disagreements: open, choice }: SynthesisReply,
  context: DecideContext,
  current: string | undefined,
): Checked<SynthesisValue> {
  const judged = judgeDraft('synthesized_artifact', { draft, choice }, context, current);
  if (!judged.ok) return judged;
  const set = open.map((text) => oneLine(text).toLowerCase()).sort();
  const disagreements = set.length === 0 ? null : sha256(set.join('\n'));
  return accepted({ ...judged.value, disagreements });
}

/** The hash of the document in a reply's `field`, and its choice. */
function judgeDraft(
  field: string,
  given: { draft: string; choice: unknown },
  context: DecideContext,
  current: string | undefined,
): Checked<Pick<SynthesisValue, 'draft' | 'choice'>> {
  const chosen = context.choices && choiceOfDraft(given.choice, given.draft, context.choices);
  const choice = chosen?.ok ? chosen.value : undefined;
  const draft = withChoice(given.draft, choice);
  const problems = [
    ...sectionProblems(field, draft),
    ...(chosen?.ok === false ? chosen.problems : []),
  ];
  if (problems.length > 0) return rejected(...problems);
  return accepted({ draft: hashOf(draft, context, current), ...(choice && { choice }) });
}

/** For a reply that has passed its validator before. */
export function stored<TValue>(checked: Checked<TValue>): TValue {
  if (checked.ok) return checked.value;
  const message = `A reply on record is not valid: ${checked.problems.join(' ')}`;
  throw new PlenumError('RECORD_INVALID', message, { next: 'Start a new run.' });
}

export function distinct(texts: readonly string[]): string[] {
  return [...new Set(texts.map((text) => text.trim()).filter(Boolean))];
}

/** Above minimal agency, a text that differs only in how its lines end is the same text. */
function hashOf(draft: string, { agency }: DecideContext, current: string | undefined): string {
  const same = current !== undefined && agency !== 'minimal' && tidy(draft) === tidy(current);
  return sha256(same ? current : draft);
}

function tidy(text: string): string {
  const lines = normalizeText(text).trimEnd().split('\n');
  return lines.map((line) => line.trimEnd()).join('\n');
}
