import type { Comparison, PanelClaim } from './record.js';

/** In the order in which they are shown. */
export const STANDINGS = ['contested', 'held by all', 'held by some', 'raised by one'] as const;

export type Standing = (typeof STANDINGS)[number];

/** Claims that say one thing, with those that deny it. */
export interface PanelGroup {
  /** The comparer's wording, or the claim itself where there is only one. */
  text: string;
  standing: Standing;
  heldBy: string[];
  opposedBy: string[];
  /** The claims in their authors' words, by which a reader can check the comparer's. */
  from: PanelClaim[];
  against: PanelClaim[];
}

/**
 * Works out who holds each point from the ids that the comparer cited. Whatever it wrote, every
 * claim ends up in a group. `agents` are all that were asked, so nothing is "held by all" while one
 * is missing.
 */
export function groupsOf(
  claims: readonly PanelClaim[],
  proposed: Comparison['groups'],
  agents: readonly string[],
): PanelGroup[] {
  const agreeing = new Set<PanelClaim>();
  const groups = proposed.flatMap(({ text, ...ids }) => {
    const against = claims.filter(({ id }) => ids.against.includes(id));
    // Never overstate agreement: a claim that is cited on both sides counts as against, and one
    // that is cited in several uncontested groups counts only in the first.
    const from = claims
      .filter((it) => ids.from.includes(it.id) && !against.includes(it))
      .filter((it) => against.length > 0 || !agreeing.has(it));
    if (against.length === 0) for (const claim of from) agreeing.add(claim);
    return from.length > 0 ? [{ text, from, against }] : [];
  });
  const cited = new Set(groups.flatMap(({ from, against }) => [...from, ...against]));
  const uncited = claims
    .filter((claim) => !cited.has(claim))
    .map((claim) => ({ text: claim.text, from: [claim], against: [] }));

  return [...groups, ...uncited]
    .map(({ text, from, against }) => {
      const [heldBy, opposedBy] = [authorsOf(from), authorsOf(against)];
      return {
        text: from.length > 1 && text !== '' ? text : (from[0]?.text ?? ''),
        standing: standingOf(heldBy, opposedBy, agents),
        heldBy,
        opposedBy,
        from,
        against,
      };
    })
    .sort((a, b) => STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing));
}

function authorsOf(claims: readonly PanelClaim[]): string[] {
  return [...new Set(claims.map(({ agent }) => agent))];
}

function standingOf(heldBy: string[], opposedBy: string[], agents: readonly string[]): Standing {
  if (opposedBy.length > 0) return 'contested';
  if (heldBy.length === 1) return 'raised by one';
  return agents.every((agent) => heldBy.includes(agent)) ? 'held by all' : 'held by some';
}
