import {
  unreadKeys,
  weighDoubts,
  withholdsConsent,
  type Doubt,
} from '../../../documents/doubts.js';
import { paragraphs } from '../../../documents/framing.js';
import { rotate } from '../../../documents/shuffle.js';
import { accepted, type TurnSpec } from '../../../engine/turn-definition.js';
import { readChanges } from '../changes.js';
import type { Spoken } from '../context.js';
import type { SeatTask } from '../tasks.js';
import { ownPoints } from '../own-points.js';
import { readDocument } from '../record.js';
import type { CouncilScope, Item } from '../record.js';
import { filled, listing, seatOpening, showItem, SEAT_TERMS } from './prompt-parts.js';
import { storeStatement, type Said } from './statement.js';
import { VOTE_SCHEMA, wordingOf, type Vote, type VoteReply } from './vote-reply.js';

const DOCUMENT = `If every seat agrees with every item, this is the outcome, word for word. An agreement is a \
decision and a proposal is an action item. A disagreement's text is a proposed resolution: vote on that text, \
not on its stances. With "drop", agreeing also takes the matter off the table. The order means nothing.`;

const CHANGES = `Plenum compared this document with the last one. An item with "changed": false stands word for \
word; read the others afresh. "yourVotes" are your own votes of the last round, "on" the text as it was then. \
They do not bind you, and every item needs a vote again. Wording that you offered is on record: offer more \
only for an item that changed.`;

const OWN_POINTS = `You said this in round 1, and the facilitator claims that the items in "citedBy" carry \
it. Check that they do. If one leaves out or reverses what you still hold, amend it or disagree. An empty \
"citedBy" means that all agreed to drop the matter.`;

const OBJECTIONS = `You raised these last round, and the facilitator claims that the items in "answeredBy" deal \
with them. Check that they do. Raise again any that still stands: one that you do not raise again is withdrawn.`;

const TASK = `# Your vote

Vote once on every item, through your lens, in under 300 words of prose.

- agree: you can stand behind it as written, even if you would have put it otherwise or chosen differently. No reason is needed.
- agree, with "wording": you accept it as written, and offer a better text for the whole item. That is minuted \
beside the item and costs no round, but the item stays as it is and no other seat sees your text. It is never a \
condition: if you would not accept the item without it, amend.
- amend: as written it would lead to a mistake, and a change mends it. Give the new text in "wording", and why in "reason".
- disagree: it is wrong. Say what would go wrong, and what you would accept in its place.

"concerns" is for a serious problem that no item covers, and is usually []. Any concern, amend or disagree costs \
the whole council another round: spend that on what would change the outcome, and put detail and \
nice-to-haves in "notes", which are minuted and block nothing. Do not agree merely to finish, or because the \
document sounds settled. If you give up an objection, say in your summary what convinced you.`;

const SHAPE =
  '{"summary": "your stance in one or two sentences", "votes": [{"item": "its id", "vote": "agree" | "amend" | "disagree", "reason": "...", "wording": null | "..."}], "concerns": [], "notes": []}';

const NO_CONCERN = /^(?:none|n\/a|no(?: new| further)? concerns?)\.?$/i;

/** Round 2 on. A seat sees the last document and its own points, and no one else's words. */
export async function voteTurn(
  { seat }: SeatTask<'vote'>,
  scope: CouncilScope,
): Promise<TurnSpec<Spoken, VoteReply>> {
  const { context, texts } = scope;
  const { topic, data, opening } = await seatOpening(scope, seat);
  const document = await readDocument(texts, context.document?.hash ?? '');
  // Each seat starts at another item, so that a bias for what comes first does not add up.
  const place = context.seats.findIndex(({ id }) => id === seat.id);
  const rotated = rotate(document.items, place);
  const items = rotated.map(showItem);
  const changes = await readChanges(scope, { ...document, items: rotated }, seat.id);
  const own = await ownPoints(scope, seat.id);
  const stated = own.points.map(({ kind, text, citedBy }) => ({ kind, text, citedBy }));
  const objections = own.objections.map(({ text, citedBy }) => ({ text, answeredBy: citedBy }));
  const wordingIn = (vote: Vote) =>
    wordingOf(
      vote,
      rotated.find(({ id }) => id === vote.item),
    );

  return {
    prompt: paragraphs(
      ...opening,
      `# Round ${context.round}: the document`,
      DOCUMENT,
      listing('items', items),
      changes.length > 0 && paragraphs('# What changed', CHANGES, listing('changes', changes)),
      paragraphs('# Your own points', OWN_POINTS, listing('own points', stated)),
      objections.length > 0 &&
        paragraphs('# Your standing objections', OBJECTIONS, listing('objections', objections)),
      TASK,
    ),
    data: { ...data, items, changes, ownPoints: stated, objections },
    schema: VOTE_SCHEMA,
    example: SHAPE,
    ...SEAT_TERMS,
    async accept(reply) {
      const unread = unreadKeys(reply.json, VOTE_SCHEMA.json, 'a vote or "concerns"');
      const doubts = weighDoubts(
        [...unread, ...malformed(reply.json), ...hedged(reply.json, wordingIn)],
        reply,
      );
      const problems = [...problemsOf(reply.json, document.items), ...doubts.problems];
      if (problems.length > 0) return { ok: false, problems };

      const { summary, votes, concerns, notes } = reply.json;
      const agreed = votes.filter(({ vote }) => vote === 'agree').map(({ item }) => item);
      const points: Said[] = [
        ...votes.flatMap((cast) => {
          const { item: about, vote: kind, reason } = cast;
          // Version 0.1.0 passed on the reason alone.
          const wording = reply.recorded ? undefined : wordingIn(cast);
          return kind === 'agree' ? [] : [{ kind, text: reason ?? '', about, wording }];
        }),
        ...filled(concerns).map((concern) => ({ kind: 'concern', text: concern }) as const),
      ];
      const statement = { summary, points, notes: filled([notes ?? []].flat()) };
      return accepted(
        await storeStatement(scope, { seat, topic, agreed }, statement),
        doubts.warnings,
      );
    },
  };
}

function malformed({ votes }: VoteReply): Doubt[] {
  const fits = votes.every(({ wording }) => typeof (wording ?? '') === 'string');
  return fits ? [] : [{ problem: '"wording" must be one string, or null.' }];
}

/** An "agree" whose reason or wording objects, or sets a condition. */
function hedged({ votes }: VoteReply, wordingIn: (vote: Vote) => string | undefined): Doubt[] {
  const items = votes
    .filter(({ vote }) => vote === 'agree')
    .filter((vote) => [vote.reason, wordingIn(vote)].some((it) => withholdsConsent(it ?? '')))
    .map(({ item }) => item);
  if (items.length === 0) return [];
  return [
    {
      problem:
        'An "agree" accepts its item word for word, but a reason or wording of yours objects or sets a condition. If you mean that, vote "amend" or "disagree".',
      warning: `A seat agreed to ${items.join(', ')} with a reservation, which is in the minutes.`,
    },
  ];
}

function problemsOf({ votes, concerns }: VoteReply, items: readonly Item[]): string[] {
  const unvoted = new Set(items.map(({ id }) => id));
  const surplus = votes.filter(({ item }) => !unvoted.delete(item));
  const unexplained = votes.filter(({ vote, reason }) => vote !== 'agree' && !reason?.trim());
  const idsOf = (some: Vote[]) => some.map(({ item }) => item).join(', ');
  return [
    unvoted.size > 0 && `These items have no vote: ${[...unvoted].join(', ')}.`,
    surplus.length > 0 && `These are no items, or have more than one vote: ${idsOf(surplus)}.`,
    unexplained.length > 0 && `These votes need a reason: ${idsOf(unexplained)}.`,
    concerns.some((concern) => NO_CONCERN.test(concern.trim())) &&
      'Every entry of "concerns" blocks the outcome. If you have none, give [].',
  ].filter((problem) => problem !== false);
}
