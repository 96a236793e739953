import { paragraphs } from '../../../documents/framing.js';
import { blockQuote } from '../../../documents/markdown.js';
import { hashLabel } from '../decision.js';
import type { FollowedLog } from '../follow-log.js';
import { block } from './blocks.js';
import { inert } from './inert.js';

export const quoted = (text: string): string => inert(blockQuote(text));

/** One entry of the deliberation log. Its block holds the reply exactly; its prose is for people. */
export function logEntry({ entry, before }: FollowedLog['steps'][number]): string {
  const { round } = before;
  const heading = (who: string, what: string): string => `#### Round ${round} - ${who} - ${what}`;

  if (entry.kind === 'intervention') {
    const { choice, text, by } = entry;
    const who = before.stop?.via === 'host' ? 'host' : 'user';
    return paragraphs(
      heading(who, choice.toUpperCase()),
      text && quoted(text),
      block('consensus-intervention', { schema_version: 'v1', choice, text, by, round }),
    );
  }

  const { agent, model } = entry;
  const chosen = entry.reply.choice ? `Choice: \`${entry.reply.choice}\`` : undefined;
  if (entry.kind === 'synthesis') {
    const fields = { schema_version: 'v1', synthesizer: agent, ...entry.reply, round, model };
    return paragraphs(
      heading(agent, 'SYNTHESIS'),
      chosen,
      quoted(entry.reply.synthesis_reasoning),
      block('consensus-synthesis', fields),
    );
  }
  const judged = { agent, round, model, reviewed_hash: hashLabel(before.current) };
  return paragraphs(
    heading(agent, entry.reply.verdict),
    chosen,
    'Reasoning:',
    quoted(entry.reply.reasoning),
    block('consensus-verdict', { schema_version: 'v1', ...entry.reply, ...judged }),
  );
}
