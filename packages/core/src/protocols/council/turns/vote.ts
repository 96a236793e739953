import { withholdsConsent, type Doubt } from '../../../documents/doubts.js';
import { paragraphs } from '../../../documents/framing.js';
import { rotate } from '../../../documents/shuffle.js';
import type { CouncilScope, Item } from '../record.js';
import { readTraces, remindersFor } from '../reminders.js';
import type { SeatTask } from '../tasks.js';
import { listing, nonBlank, pointsOf, showItem } from './prompt-parts.js';
import { seatTurn } from './seat-turn.js';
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

const HEDGED =
  'An "agree" accepts its item word for word, but a reason or wording of yours objects or sets a condition. If you mean that, vote "amend" or "disagree".';

/** The default reason for an "agree" that counts as "amend" because it sets a condition. */
const ON_CONDITION = 'It cannot stand as written.';

const NO_CONCERN = /^(?:none|n\/a|no(?: new| further)? concerns?)\.?$/i;

/**
 * The turn of every round after the first. A seat sees only the last document and its own points.
 */
export async function voteTurn({ seat }: SeatTask<'vote'>, scope: CouncilScope) {
  const { context } = scope;
  const traces = await readTraces(scope);
  const { document } = traces;
  // Each seat starts at another item, so that a bias for what comes first does not add up.
  const place = context.seats.findIndex(({ id }) => id === seat.id);
  const rotated = rotate(document.items, place);
  const items = rotated.map(showItem);
  const { changes, ownPoints, objections } = remindersFor(traces, seat.id, rotated);

  return seatTurn(scope, seat, {
    prompt: paragraphs(
      `# Round ${context.round}: the document`,
      DOCUMENT,
      listing('items', items),
      changes.length > 0 && paragraphs('# What changed', CHANGES, listing('changes', changes)),
      paragraphs('# Your own points', OWN_POINTS, listing('own points', ownPoints)),
      objections.length > 0 &&
        paragraphs('# Your standing objections', OBJECTIONS, listing('objections', objections)),
      TASK,
    ),
    data: { items, changes, ownPoints, objections },
    schema: VOTE_SCHEMA,
    example: SHAPE,
    objectionsIn: 'a vote or "concerns"',
    read({ json, recorded }) {
      const votes = json.votes.map((cast) => {
        const { item, vote, reason } = cast;
        // Version 0.1.0 ignored wording.
        const wording = recorded ? undefined : wordingOf(cast, rotated);
        const isCondition = vote === 'agree' && withholdsConsent(wording ?? '');
        return {
          item,
          vote: isCondition ? ('amend' as const) : vote,
          reason,
          wording,
          isCondition,
        };
      });
      const assents = votes.filter(({ vote }) => vote === 'agree');
      const conditions = votes.filter(({ isCondition }) => isCondition);
      const against = votes.flatMap(({ item: about, vote: kind, reason, wording }) =>
        kind === 'agree'
          ? []
          : [{ kind, text: reason?.trim() ? reason : ON_CONDITION, about, wording }],
      );
      return {
        faults: problemsOf(json, document.items),
        doubts: [...malformed(json), ...hedged(assents), ...conditional(conditions)],
        agreed: assents.map(({ item }) => item),
        points: [...against, ...pointsOf('concern', json.concerns)],
        notes: nonBlank([json.notes ?? []].flat()),
      };
    },
  });
}

function malformed({ votes }: VoteReply): Doubt[] {
  const fits = votes.every(({ wording }) => typeof (wording ?? '') === 'string');
  return fits ? [] : [{ problem: '"wording" must be one string, or null.' }];
}

/** An "agree" whose reason objects, or sets a condition. */
function hedged(assents: readonly Vote[]): Doubt[] {
  const doubtful = assents.filter(({ reason }) => withholdsConsent(reason ?? ''));
  const warning = `A seat agreed to ${idsOf(doubtful)} with a reservation, which is in the minutes.`;
  return doubtful.length > 0 ? [{ problem: HEDGED, warning }] : [];
}

/** An "agree" whose wording sets a condition, and which therefore counts as "amend". */
function conditional(votes: readonly Vote[]): Doubt[] {
  const warning = `A seat's wording for ${idsOf(votes)} sets a condition, so its vote counts as "amend".`;
  return votes.length > 0 ? [{ problem: HEDGED, warning }] : [];
}

const idsOf = (votes: readonly Vote[]) => votes.map(({ item }) => item).join(', ');

function problemsOf({ votes, concerns }: VoteReply, items: readonly Item[]): string[] {
  const unvoted = new Set(items.map(({ id }) => id));
  const surplus = votes.filter(({ item }) => !unvoted.delete(item));
  const unexplained = votes.filter(({ vote, reason }) => vote !== 'agree' && !reason?.trim());
  return [
    unvoted.size > 0 && `These items have no vote: ${[...unvoted].join(', ')}.`,
    surplus.length > 0 && `These are no items, or have more than one vote: ${idsOf(surplus)}.`,
    unexplained.length > 0 && `These votes need a reason: ${idsOf(unexplained)}.`,
    concerns.some((concern) => NO_CONCERN.test(concern.trim())) &&
      'Every entry of "concerns" blocks the outcome. If you have none, give [].',
  ].filter((problem) => problem !== false);
}
