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
    const fields = logBlock(entry.kind, { choice, text, by, round });
    return paragraphs(heading(who, choice.toUpperCase()), text && quoted(text), fields);
  }

  const { kind, agent, model, reply } = entry;
  const chosen = reply.choice ? `Choice: \`${reply.choice}\`` : undefined;
  if (kind === 'synthesis') {
    const fields = { synthesizer: agent, ...reply, round, model };
    const reasoning = quoted(reply.synthesis_reasoning);
    return paragraphs(heading(agent, 'SYNTHESIS'), chosen, reasoning, logBlock(kind, fields));
  }
  const fields = { ...reply, agent, round, model, reviewed_hash: hashLabel(before.current) };
  const reasoning = paragraphs('Reasoning:', quoted(reply.reasoning));
  return paragraphs(heading(agent, reply.verdict), chosen, reasoning, logBlock('verdict', fields));
}

function logBlock(label: string, fields: object): string {
  return block(`consensus-${label}`, { schema_version: 'v1', ...fields });
}
