import { entryOf, type IdeaRecord, type SetAside } from './record.js';
import { rulesOf } from './tracks.js';

export const openedByPeople = ({ policy }: IdeaRecord): boolean => !policy.openedByPlenum;

export function translatorOf({ policy: { participants, manual } }: IdeaRecord): string {
  return firstOf([participants.find((agent) => !manual.includes(agent))], participants);
}

export function drafterOf({ policy, design }: IdeaRecord): string {
  const candidates = [design.drafter, policy.drafter, design.firstToDeliver];
  return firstOf(candidates, policy.participants);
}

export function implementerOf(idea: IdeaRecord): string {
  const { participants, replyOnly, implementer, claims } = idea.policy;
  const able = participants.filter((agent) => !replyOnly.includes(agent));
  const claimant = able.find((agent) => claims.includes(agent));
  const candidates = [idea.build.implementer, implementer, claimant, drafterOf(idea)];
  return firstOf(candidates, able.length > 0 ? able : participants);
}

/**
 * As many reviewers as the track asks for, preferring other model families than the implementer's.
 */
export function reviewersOf(idea: IdeaRecord): string[] {
  const { participants } = idea.policy;
  const implementer = implementerOf(idea);
  const others = participants.filter((agent) => agent !== implementer);
  if (others.length === 0) return [...participants];

  const hasFiled = (agent: string): boolean => entryOf(idea.build.reviews, agent) !== undefined;
  // If Plenum did not open the idea, people chose the reviewers: prefer those who have filed.
  const rank = (agent: string): number =>
    hasFiled(agent) && openedByPeople(idea) ? 0 : sharesFamily(idea, agent, implementer) ? 2 : 1;
  const chosen = others
    .toSorted((a, b) => rank(a) - rank(b))
    .slice(0, rulesOf(idea.policy).reviewers);
  return others.filter((agent) => chosen.includes(agent) || hasFiled(agent));
}

export function reviewSignersOf(idea: IdeaRecord): readonly string[] {
  const { participants } = idea.policy;
  return rulesOf(idea.policy).everyoneSignsReviews ? participants : reviewersOf(idea);
}

/** The findings that the review consensus sets aside, and whose reviewer has not signed it. */
export function findingsOfAbsent({ build: { consensus } }: IdeaRecord): SetAside[] {
  return consensus?.setAside?.filter((it) => !entryOf(consensus.signoffs, it.reviewer)) ?? [];
}

export function goalCheckerOf(idea: IdeaRecord): string {
  const implementer = implementerOf(idea);
  const reviewers = reviewersOf(idea);
  return firstOf([reviewers.find((agent) => !sharesFamily(idea, agent, implementer))], reviewers);
}

/** Who argues the strongest case against the leading proposal in round 2. */
export function adversaryOf(idea: IdeaRecord): string | undefined {
  return idea.policy.participants.findLast((agent) => agent !== drafterOf(idea));
}

export function reviewersShareFamily(idea: IdeaRecord): boolean {
  const implementer = implementerOf(idea);
  return reviewersOf(idea).every((agent) => sharesFamily(idea, agent, implementer));
}

function sharesFamily({ policy }: IdeaRecord, one: string, other: string): boolean {
  const family = entryOf(policy.families, one);
  return family !== undefined && family === entryOf(policy.families, other);
}

function firstOf(candidates: readonly (string | undefined)[], among: readonly string[]): string {
  return candidates.find((agent) => agent !== undefined && among.includes(agent)) ?? among[0] ?? '';
}
