import type { NamedText, RunPorts, Scope } from '../../authoring.js';
import { shuffle } from '../../text.js';
import { aliases } from './anonymity.js';
import type { PanelContext, PanelInput } from './context.js';

// The texts that a panel's context refers to.

/** A run's input, as its manifest has it. */
export interface StoredPanel extends PanelInput {
  research: boolean;
  /** The user's `context`, each text by its hash. */
  context: NamedText[];
  /** The hash of an `EarlierPanel`. */
  earlier: string | null;
}

export type PanelScope = Scope<PanelContext, RunPorts<StoredPanel>>;

export interface Answer {
  answer: string;
  claims: string[];
}

export interface Comparison {
  summary: string;
  groups: { text: string; from: string[]; against: string[] }[];
  /** Part of the reply could not be read, even after a repair. */
  isPartial?: boolean;
}

/** A claim in its author's words. */
export interface PanelClaim {
  /** The id that the comparer sees. It does not reveal the author. */
  id: string;
  agent: string;
  text: string;
}

export async function readJson<TValue>(
  texts: Pick<Scope['texts'], 'get'>,
  hash: string,
): Promise<TValue> {
  return JSON.parse(await texts.get(hash)) as TValue;
}

/** The files shown with the question. A follow-up that brings none keeps the earlier ones. */
export async function backgroundOf(
  { context }: StoredPanel,
  earlier: { background: NamedText[] } | null,
  texts: Pick<Scope['texts'], 'get'>,
): Promise<NamedText[]> {
  if (context.length === 0) return earlier?.background ?? [];
  return Promise.all(
    context.map(async ({ name, text }) => ({ name, text: await texts.get(text) })),
  );
}

/** The question and the answers so far. Claims are in the agents' order, with shuffled ids. */
export async function readAnswers({ context, texts }: PanelScope) {
  const question = await texts.get(context.question);
  const answers = await Promise.all(
    context.answers.map(async ({ agent, said }) => ({
      agent,
      ...(await readJson<Answer>(texts, said)),
    })),
  );
  const made = answers.flatMap(({ agent, claims }) => claims.map((text) => ({ agent, text })));
  const seed = context.answers.map(({ said }) => said).join();
  const numbers = shuffle([...made.keys()], seed);
  const claims = made.map((it, at): PanelClaim => ({ id: `c${(numbers[at] ?? 0) + 1}`, ...it }));
  const families = [...new Set(context.answers.flatMap(({ family }) => family ?? []))];
  const names = aliases([...context.agents, ...families], question);
  return { question, answers, claims, families, names };
}
