import { groupsOf, type PanelGroup } from './groups.js';
import { readAnswers, readJson, type Comparison, type PanelScope } from './record.js';
import { withoutAnswer } from './tasks.js';

const SPEAKS_FOR_ALL =
  /\bunanim|\bconsensus (?:is|that|among)\b|\b(?:by|among) all\b|\b(?:all|every(?:one|body)?)\b[^.]{0,30}\b(?:agree|concur)/i;

export interface PanelOutcome {
  status: 'answered';
  question: string;
  answers: { agent: string; answer: string }[];
  /** The agents that gave no answer. If there is one, no point is "held by all". */
  missing: string[];
  /** Who compared the claims. If `null`, nobody did, and each claim is a group of its own. */
  comparer: string | null;
  /** The comparer's own summary. Rely on `groups` for who holds what. */
  summary: string | null;
  /** The points that were made, the contested ones first. */
  groups: PanelGroup[];
  /** The model families that answered, as far as they are known. */
  families: string[];
  /** Warnings that bear on the result, such as a missing agent or a single model family. */
  caveats: string[];
}

export interface PanelResult extends PanelOutcome {
  /** The comparison as plain text, without the answers. */
  overview: string;
  markdown: string;
  outputPath: string | null;
}

export async function outcomeOf(scope: PanelScope): Promise<PanelOutcome> {
  const { context, texts } = scope;
  const { question, answers, claims, families, names } = await readAnswers(scope);
  const missing = withoutAnswer(context);
  const comparer = context.comparison?.agent ?? null;
  const {
    summary,
    groups,
    isPartial = false,
  }: Comparison = context.comparison
    ? await readJson<Comparison>(texts, context.comparison.said)
    : { summary: '', groups: [] };

  // The comparer cannot know that an agent is missing, so it may not speak for all.
  const overclaims = (text: string) => missing.length > 0 && SPEAKS_FOR_ALL.test(text);
  const worded = (text: string) => (overclaims(text) ? '' : names.reveal(text));
  const isOneFamily =
    answers.length > 1 && families.length === 1 && context.answers.every(({ family }) => family);
  const caveats = [
    missing.length > 0 && `Missing: ${missing.join(', ')}. What they would have said is unknown.`,
    ...answers.map(
      ({ agent, claims: own }) =>
        context.comparer !== null &&
        own.length === 0 &&
        `One agent, ${agent}, listed no claims. Read its answer.`,
    ),
    isPartial && 'Part of the comparison could not be read, so a dispute may be missing.',
    answers.some(({ agent }) => agent === comparer) &&
      `The comparer, ${comparer ?? ''}, also answered.`,
    overclaims(summary) && "The comparer's summary is left out, since it speaks for every agent.",
    isOneFamily &&
      `All agents share one model family (${families.join()}), so they may share its mistakes.`,
  ];
  return {
    status: 'answered',
    question,
    answers: answers.map(({ agent, answer }) => ({ agent, answer })),
    missing,
    comparer,
    summary: worded(summary) || null,
    groups: groupsOf(
      claims,
      groups.map((group) => ({ ...group, text: worded(group.text) })),
      context.agents,
    ),
    families,
    caveats: caveats.filter((caveat) => caveat !== false),
  };
}
