import { entryOf, PLAN_ROUND, type Draft, type IdeaRecord, type SetAside } from '../record.js';
import {
  findingsOfAbsent,
  implementerOf,
  openedByPeople,
  reviewersOf,
  reviewersShareFamily,
} from '../roles.js';
import { isStricter, rulesOf, type Track } from '../tracks.js';
import { escalations, gates, MERGE, type Question } from './questions.js';
import {
  checksTask,
  observationTurns,
  reviewSignoffTurns,
  reviewTurns,
  roundTurns,
  signoffTurns,
} from './tasks.js';

const REPAIRS_AFTER_FAILED_CHECKS = 2;

/** The protocol's rules. Each is a yes-or-no question about the record. */
export const guards = {
  isCandidate: ({ status }) => status === 'candidate',
  isAbandoned: ({ status }) => status === 'abandoned',
  isComplete: ({ status }) => status === 'complete',
  isPromoted: (idea) => ruling(idea, escalations.candidate) === 'approve',
  isUnstaffed: ({ policy }) => policy.participants.length === 0,
  isSolo: (idea) =>
    lacksPeers(idea) && !idea.policy.soloException && !ruling(idea, escalations.solo),
  userAbandons: ({ status, rulings }) =>
    status !== 'abandoned' && status !== 'complete' && Object.values(rulings).includes('abandon'),
  questionOpen: ({ questions }) => questions.length > 0,

  // Design
  translationOwed: ({ translateTo }) => translateTo !== undefined,
  onUserPlan: ({ design }) => design.round === PLAN_ROUND,
  roundNeedsApproval: (idea) => {
    const { round, openedBy, filed } = idea.design;
    const newPhase = openedBy === 'block' || (round === 2 && openedBy === undefined);
    return newPhase && isEmpty(filed) && waitsAt(idea, gates.round);
  },
  isFirstRound: ({ design }) => design.round === 1,
  allFiled: (idea) => roundTurns(idea).length === 0,
  allObserved: (idea) => observationTurns(idea).length === 0,
  trackTooLow: (idea) => demandedTrack(idea) !== undefined,
  converged: (idea) => {
    const { round, filed } = idea.design;
    const heard = round > rulesOf(idea.policy).crossReviews.least || lacksPeers(idea);
    return heard && !Object.values(filed).some((file) => file?.objects);
  },
  sentToSignoff: (idea) => ruling(idea, escalations.roundCap) === 'signoff',
  mayOpenRound: (idea) =>
    reopenedByHand(idea) ||
    idea.design.round <= rulesOf(idea.policy).crossReviews.most ||
    ruling(idea, escalations.roundCap) === 'grant',
  consensusNeedsApproval: (idea) => waitsAt(idea, gates.consensus),
  changesBeforeConsensus: (idea) => ruling(idea, gates.consensus) === 'changes',
  hasDraft: ({ design }) => design.draft !== undefined,
  allSigned: (idea) => signoffTurns(idea).length === 0,
  anyoneBlocked: ({ design }) => hasVerdict(design.draft, 'block'),
  onFastTrack: ({ policy }) => policy.track === 'fast',
  draftIsThePlan: ({ policy, design }) => policy.track === 'fast' && !!design.draft?.collapsed,
  finalizationNeedsApproval: (idea) => waitsAt(idea, gates.finalization),
  changesBeforeFinal: (idea) => ruling(idea, gates.finalization) === 'changes',
  hasFinal: ({ design }) => design.final !== undefined,
  endsAtFinal: (idea) => idea.policy.designOnly || ruling(idea, gates.implementation) === 'changes',

  // Build
  implementationNeedsApproval: (idea) =>
    rulesOf(idea.policy).approvals !== 'none' &&
    !idea.policy.autoImplement &&
    !ruling(idea, gates.implementation),
  hasBegun: ({ build }) => build.implementer !== undefined,
  hasCode: ({ build }) => build.commit !== undefined,
  underReview: ({ build, attended }) =>
    build.commit !== undefined &&
    !build.outdated &&
    !build.empty &&
    (reviewStarted(build) || (!attended && build.movedTo === undefined)),
  branchMoved: ({ build }) => build.movedTo !== undefined,
  implementsByHand: (idea) => idea.policy.manual.includes(implementerOf(idea)),
  checksOwed: (idea) => idea.policy.checks !== undefined && !checksAreCurrent(idea),
  checksFailed: (idea) => checksAreCurrent(idea) && idea.build.checks?.failures !== 0,
  mayRepair: (idea) =>
    (idea.build.checks?.failures ?? 0) <= REPAIRS_AFTER_FAILED_CHECKS ||
    ruling(idea, escalations.failingChecks) === 'grant',
  hasStalled: (idea) => isIdle(idea) && ruling(idea, escalations.stalled) !== 'review',
  retryGranted: (idea) => isIdle(idea) && ruling(idea, escalations.stalled) === 'retry',
  reviewsOutdated: ({ build }) => build.outdated,
  lacksDiversity: (idea) =>
    idea.policy.requireDiversity &&
    reviewersShareFamily(idea) &&
    !ruling(idea, escalations.sameFamily),
  reviewNeedsApproval: (idea) => !reviewStarted(idea.build) && buildWaitsAt(idea, gates.review),
  allReviewed: (idea) => reviewTurns(idea).length === 0,
  reviewConsensusNeedsApproval: (idea) => buildWaitsAt(idea, gates.reviewConsensus),
  hasReviewConsensus: ({ build }) => build.consensus !== undefined,
  allSignedReview: (idea) => reviewSignoffTurns(idea).length === 0,
  anyoneBlockedReview: ({ build }) => hasVerdict(build.consensus, 'block'),
  overrulesAbsentReviewer: (idea) =>
    findingsOfAbsent(idea).length > 0 && !ruling(idea, escalations.absentReviewer),
  hasAgreedFixes: owesFixes,
  mayOpenReview: (idea) =>
    idea.build.round - Number(idea.build.closingReview) <= rulesOf(idea.policy).fixUpCycles ||
    ruling(idea, escalations.reviewCap) === 'grant',
  fixUpNeedsApproval: (idea) => buildWaitsAt(idea, gates.fixUp),

  // Closing
  strictGateOpen: ({ policy, build }) =>
    policy.strictGate && Object.values(build.reviews).some((review) => review?.findings !== 0),
  hadClosingReview: ({ build }) => build.closingReview,
  userWantsReview: (idea) =>
    ruling(idea, gates.completion) === 'changes' ||
    ruling(idea, gates.merge) === 'changes' ||
    ruling(idea, escalations.goalFailed) === 'review' ||
    ruling(idea, escalations.unattendedClose) === 'review',
  goalCheckOwed: ({ policy, build }) =>
    (policy.strictGate || policy.autoImplement) && build.goal === undefined,
  goalFailed: (idea) => idea.build.goal === 'fail' && !ruling(idea, escalations.goalFailed),
  needsAPerson: (idea) =>
    idea.policy.autoImplement &&
    (hasVerdict(idea.build.consensus, 'reserve') || reviewersOf(idea).length < 2) &&
    !ruling(idea, escalations.unattendedClose),
  completionNeedsApproval: (idea) => buildWaitsAt(idea, gates.completion),

  // Merging
  isUnmerged: ({ merged }) => merged === false,
  mergesAhead: (idea) => entryOf(idea.rulings, MERGE) === 'approve',
  mergeApproved: (idea) =>
    (ruling(idea, gates.merge) ?? entryOf(idea.rulings, MERGE)) === 'approve',
  changesBeforeMerge: (idea) => ruling(idea, gates.merge) === 'changes',
  isSuperseded: (idea) =>
    idea.design.superseded === true || ruling(idea, gates.implementation) === 'changes',
} satisfies Record<string, (idea: IdeaRecord) => boolean>;

/**
 * The user's answer to a question, if that choice is still on offer. For example, `signoff` at the
 * cap on rounds no longer counts once there is a block.
 */
export function ruling(idea: IdeaRecord, question: Question): string | undefined {
  const { topic, choices } = question(idea);
  return choices.find(({ id }) => id === entryOf(idea.rulings, topic))?.id;
}

/** The findings that the consensus set aside, and that the user wants fixed all the same. */
export function orderedFixes(idea: IdeaRecord): SetAside[] {
  return ruling(idea, escalations.absentReviewer) === 'fix' ? findingsOfAbsent(idea) : [];
}

export function owesFixes(idea: IdeaRecord): boolean {
  return (idea.build.consensus?.fixes ?? 0) + orderedFixes(idea).length > 0;
}

/** The strictest floor that the open round sets above the idea's track, with who set it. */
export function demandedTrack(idea: IdeaRecord): { track: Track; by: string } | undefined {
  const { track, overruledFloor = track } = idea.policy;
  const files = idea.build.commit === undefined ? idea.design.filed : idea.build.reviews;
  let demand: { track: Track; by: string } | undefined;
  for (const by of new Set([...idea.policy.participants, ...Object.keys(files)])) {
    const floor = entryOf<{ floor?: Track }>(files, by)?.floor;
    if (floor && isStricter(floor, demand?.track ?? track) && isStricter(floor, overruledFloor)) {
      demand = { track: floor, by };
    }
  }
  return demand;
}

/**
 * Whether people already opened the next round after a block. Unlike Plenum they leave the blocked
 * draft in place, so the sign is a half-filed round beside it.
 */
export function reopenedByHand(idea: IdeaRecord): boolean {
  const { attended, design } = idea;
  const halfFiled = design.round > 1 && !isEmpty(design.filed) && roundTurns(idea).length > 0;
  return halfFiled && !attended && openedByPeople(idea);
}

function waitsAt(idea: IdeaRecord, gate: Question): boolean {
  const everyPhase = rulesOf(idea.policy).approvals === 'every-phase';
  return everyPhase && idea.attended && !ruling(idea, gate);
}

function buildWaitsAt(idea: IdeaRecord, gate: Question): boolean {
  return !idea.policy.autoImplement && waitsAt(idea, gate);
}

function checksAreCurrent(idea: IdeaRecord): boolean {
  return idea.build.checks?.task === checksTask(idea).id;
}

export function reviewStarted({ reviews, consensus }: IdeaRecord['build']): boolean {
  return !isEmpty(reviews) || consensus !== undefined;
}

function hasVerdict(draft: Draft | undefined, verdict: string): boolean {
  return Object.values(draft?.signoffs ?? {}).some((signed) => signed === verdict);
}

const isIdle = ({ build }: IdeaRecord): boolean => build.idle || build.empty === true;
const lacksPeers = ({ policy }: IdeaRecord): boolean => policy.participants.length < 2;
const isEmpty = (table: object): boolean => Object.keys(table).length === 0;
