import type { NamedText, Parent } from '../../authoring.js';
import { aliases } from './anonymity.js';
import type { Standing } from './groups.js';
import { backgroundOf, readJson, type StoredPanel } from './record.js';
import type { PanelOutcome } from './result.js';

/** What a follow-up panel is told about the panel before it. */
export interface EarlierPanel {
  /** Oldest first: "And on 17?" means nothing without the questions before it. */
  questions: string[];
  /** The files that were shown with the last question. */
  background: NamedText[];
  /** Each agent is shown only its own. */
  answers: { agent: string; answer: string }[];
  comparison: {
    summary: string | null;
    groups: { standing: Standing; text: string; against: string[] }[];
  } | null;
}

export async function earlierPanel({
  result,
  input,
  texts,
}: Parent<PanelOutcome, StoredPanel>): Promise<EarlierPanel> {
  const before = input.earlier === null ? null : await readJson<EarlierPanel>(texts, input.earlier);
  const { hide } = aliases([...input.agents, ...result.families], result.question);
  const groups = result.groups.map(({ standing, text, against }) => {
    return { standing, text: hide(text), against: against.map((claim) => hide(claim.text)) };
  });
  return {
    questions: [...(before?.questions ?? []), result.question],
    background: await backgroundOf(input, before, texts),
    answers: result.answers,
    // Claims that nobody compared are left out, since they would only repeat the others' answers.
    comparison:
      result.comparer === null ? null : { summary: result.summary && hide(result.summary), groups },
  };
}
