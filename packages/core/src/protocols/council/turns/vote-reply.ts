import { schemaOf, type Schema } from '../../../documents/schema.js';
import { hasWords, oneLine } from '../../../documents/text.js';
import { isObject } from '../../../engine/json.js';
import { accepted } from '../../../engine/turn-definition.js';
import type { Item } from '../record.js';
import compiled from './vote.generated.js';

export interface Vote {
  item: string;
  vote: 'agree' | 'disagree' | 'amend';
  reason?: string | null;
  /** Read it with `wordingOf`. */
  wording?: unknown;
}

export interface VoteReply {
  summary: string;
  votes: Vote[];
  concerns: string[];
  notes?: string[] | string | null;
}

/** Version 0.1.0 ignored `wording`, so a stored reply may hold anything there. The turn checks it. */
export const VOTE_SCHEMA: Required<Schema<VoteReply>> = {
  json: compiled.json,
  check(value) {
    const checked = schemaOf<VoteReply>(compiled).check(withoutWording(value));
    return checked.ok ? accepted(value as VoteReply) : checked;
  },
};

function withoutWording(reply: unknown): unknown {
  if (!isObject(reply) || !Array.isArray(reply.votes)) return reply;
  const votes = reply.votes.map((it: unknown) => (isObject(it) ? { ...it, wording: null } : it));
  return { ...reply, votes };
}

const NO_WORDING = /^\(?(?:none|null|n\/a|no changes?|unchanged|as is|as written)\)?\.?$/i;

/**
 * The wording that a vote offers, if any. A model that must fill every field writes a blank, "none"
 * or the item itself, and those do not count.
 */
export function wordingOf({ item, wording }: Vote, items: readonly Item[]): string | undefined {
  if (typeof wording !== 'string' || !hasWords(wording)) return undefined;
  const isEcho = items.some(({ id, text }) => id === item && oneLine(text) === oneLine(wording));
  return isEcho || NO_WORDING.test(wording.trim()) ? undefined : wording.trim();
}
