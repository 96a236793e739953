import { frame } from '../../../authoring.js';
import { blockQuote, paragraphs } from '../../../text.js';
import type { EarlierPanel } from '../follow-up.js';
import { readJson, type PanelScope } from '../record.js';

export const TURN_TIMEOUT_MS = 10 * 60_000;

/** The question, after any that it follows on from, and what the user has added since. */
export async function material({ context, texts, facts, ports }: PanelScope) {
  const question = await texts.get(context.question);
  const { earlier: hash } = ports.input;
  const earlier = hash === null ? null : await readJson<EarlierPanel>(texts, hash);
  const directions = facts.flatMap((fact) =>
    fact.type === 'user.directed' && !fact.amendment ? blockQuote(fact.text) : [],
  );
  const asking = paragraphs(
    earlier !== null && '# What was asked before, oldest first',
    ...(earlier?.questions ?? []).map((text) => frame('earlier question', text)),
    `# The question\n\n${frame('question', question)}`,
    directions.length > 0 && paragraphs('The person who asked has added:', ...directions),
  );
  return { question, earlier, asking };
}
