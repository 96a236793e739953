import { ofType } from '../artifacts/receipts.js';
import { fixesOf } from '../reading/build.js';
import type { Idea } from '../reading/idea.js';
import { isBlocked, roundsOf, type Signing } from './signings.js';

/**
 * The top-level states that an idea went through on its way to `current`. It is read from the
 * files, since a fresh clone has no journal to replay, and an idea run by hand never had one.
 */
export function pathOf(idea: Idea, signings: readonly Signing[], current: string): string[] {
  const { design, build, merged } = idea.record;
  const path: string[] = [];
  const pass = (...states: string[]): void => {
    for (const state of states) if (state !== path.at(-1)) path.push(state);
  };

  for (const { written, drafts } of roundsOf(idea, signings, 'design')) {
    if (written) pass('round');
    if (drafts.length > 0) pass('consensus');
  }
  if (design.final !== undefined) pass('finalization', 'final');
  if (build.implementer !== undefined) pass('implementation');
  if (build.commit !== undefined) pass('checking');

  const fixedUp = ofType(idea.folder.receipts, 'turn').filter(({ kind }) => kind === 'fix-up');
  for (const { round, written, drafts } of roundsOf(idea, signings, 'review')) {
    const draft = drafts.at(-1);
    if (written) pass('review');
    if (draft) pass('reviewConsensus');
    if (round >= build.round) continue;
    const hadFixUp =
      fixedUp.length > 0 ? fixedUp.some((it) => it.round === round) : round <= build.fixUps;
    if (hadFixUp) pass('reviewConsensus', 'fixUp');
    else if (draft && !isBlocked(draft) && fixesOf(draft.signed) === 0) pass('closing');
    pass('checking');
  }
  const last = path.at(-1);
  if (last === 'reviewConsensus' && ['landing', 'complete'].includes(current)) pass('closing');
  if (last === 'reviewConsensus' && current === 'review') pass('checking');
  if (merged && current === 'complete') pass('landing');
  if (merged && current === 'designed') pass('landingDesign');
  if (current === 'abandoned') pass('abandoning');
  pass(current);
  return path;
}
