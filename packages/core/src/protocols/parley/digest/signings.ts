import { CONSENSUS } from '../paths.js';
import { placeOf, type Stage } from '../reading/folder.js';
import type { Idea } from '../reading/idea.js';
import { cycleOf } from '../reading/review-consensus.js';
import { readSignatures, type Signed } from '../reading/signatures.js';
import { PLAN_ROUND } from '../record.js';

/** A draft that was put to signoff, and the round that it closed. */
export interface Signing {
  stage: Stage;
  round: number;
  signed: Signed;
}

const DRAFT = /(?:^|\/)(?:round-(\d{1,4})-)?consensus[^/]*\.md$/i;

/** Every draft of the idea, the blocked and the archived too. */
export function signingsOf(idea: Idea): Signing[] {
  const { folder, record, draft, reviewConsensus } = idea;
  const paths = [...folder.texts.keys()].filter((it) => DRAFT.test(it) || it === draft?.file.path);
  return paths.sort().flatMap((path): Signing[] => {
    const file = folder.file(path);
    if (!file) return [];
    const signed = readSignatures(folder, file);
    if (path === folder.userPlan?.path) return [{ stage: 'design', round: PLAN_ROUND, signed }];
    const receipted = folder.turns().find((turn) => turn.path === path)?.round;
    if (/^review\//i.test(path)) {
      const open = path === reviewConsensus?.file.path ? record.build.round : undefined;
      const round = receipted ?? open ?? placeOf(path)?.round ?? cycleOf(signed);
      return [{ stage: 'review', round, signed }];
    }
    // An aborted draft is named after the round that it opened.
    const opened = path === CONSENSUS ? undefined : DRAFT.exec(path)?.[1];
    const round = opened === undefined ? record.design.round : Math.max(Number(opened) - 1, 1);
    return [{ stage: 'design', round: receipted ?? round, signed }];
  });
}

export function isBlocked({ signed }: Signing): boolean {
  return signed.valid.some(({ verdict }) => verdict === 'block');
}

/** The rounds of a stage that hold a participant's file or a draft, in order. */
export function roundsOf({ folder, record }: Idea, signings: readonly Signing[], stage: Stage) {
  const written = folder.rounds(stage, record.policy.participants);
  const drafts = signings.filter((signing) => signing.stage === stage);
  return [...new Set([...written, ...drafts.map(({ round }) => round)])]
    .sort((a, b) => a - b)
    .map((round) => ({
      round,
      written: written.includes(round),
      drafts: drafts.filter((signing) => signing.round === round),
    }));
}
