import { readJsonReply } from '../../documents/json-reply.js';
import { schemaOf } from '../../documents/schema.js';
import { isObject } from '../../engine/json.js';
import type { Meeting } from './record.js';
import compiled from './turns/vote.generated.js';
import type { VoteReply } from './turns/vote.js';

/**
 * Why the seat of a statement agreed, by item. It is read from the stored reply, because it is no
 * part of the statement, whose hash the documents vouch for.
 */
export async function reasonsToAgree(
  { facts, texts }: Meeting,
  round: number,
  statement: string,
): Promise<string[]> {
  const fact = facts.findLast(
    (it) =>
      it.type === 'turn.accepted' &&
      it.kind === 'vote' &&
      it.round === round &&
      isObject(it.value) &&
      it.value.statement === statement,
  );
  if (fact?.type !== 'turn.accepted') return [];
  const reply = await texts.get(fact.reply);
  const read = readJsonReply(reply, schemaOf<VoteReply>(compiled), { recorded: true });
  return (read.ok ? read.value.votes : []).flatMap(({ item, vote, reason }) =>
    vote === 'agree' && reason?.trim() ? `(${item}) ${reason.trim()}` : [],
  );
}
