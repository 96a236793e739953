import { trackOf, TRACKS } from './tracks.js';
import type { IdeaRequest } from './request.js';

/** How many turns an idea takes if all goes smoothly, and if it runs into every cap. */
export function turnCounts(request: IdeaRequest & { slug: string }) {
  const track = trackOf(request.slug, request);
  const { crossReviews, fixUpCycles, everyoneSignsReviews, ...rules } = TRACKS[track];
  const all = request.participants.length;
  const signing = 1 + all;
  const observers = request.observers?.filter((it) => it.launcher.delivery !== 'outside') ?? [];
  const round = all + observers.length;
  const fewestRounds =
    round * (1 + (all > 1 ? crossReviews.least : 0)) + signing + Number(track !== 'fast');
  const mostRounds = Math.max(fewestRounds, round + crossReviews.most * (round + signing) + 1);
  // The user's plan needs only signoffs. A block opens the rounds, though never on the fast track.
  const [leastSigned, mostSigned] =
    request.plan === undefined
      ? [fewestRounds, mostRounds]
      : [all, all + (track === 'fast' ? 0 : mostRounds)];
  const translation = request.translate ? 1 : 0;
  const [leastDesign, mostDesign] = [translation + leastSigned, translation + mostSigned];
  if (request.until === 'final') return { track, least: leastDesign, most: mostDesign };

  const reviewers = Math.max(Math.min(rules.reviewers, all - 1), 1);
  const review = reviewers + 1 + (everyoneSignsReviews ? all : reviewers);
  const goalCheck = Number(request.strictGate === true || request.autoImplement === true);
  const code = request.checks?.length ? 3 : 1;
  const mostBuild = (1 + fixUpCycles) * (code + review) + (request.strictGate ? review : 0);
  return {
    track,
    least: leastDesign + 1 + review + goalCheck,
    most: mostDesign + mostBuild + goalCheck,
  };
}
