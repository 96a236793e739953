import type { AnyStateNode } from 'xstate';
import { parleyMachine, type ParleySnapshot } from '../machine/machine.js';
import type { Idea } from '../reading/idea.js';
import { fixesOf } from '../reading/review-consensus.js';
import { isBlocked, roundsOf, type Signing } from './signings.js';

type KeysOf<TValue> = TValue extends string ? TValue : keyof TValue;
type State = KeysOf<ParleySnapshot['value']>;

const ON_FORGE: State[] = ['landing', 'landingDesign'];
const LEAVE_NO_FILE: State[] = ['checking', 'closing', 'abandoning', ...ON_FORGE];

/**
 * The top-level states that an idea went through on its way to `current`. The files tell most of
 * them, since a fresh clone has no journal. The machine's chart gives the steps between.
 */
export function pathOf(idea: Idea, signings: readonly Signing[], current: string): string[] {
  const { design, build, merged } = idea.record;
  const seen: State[] = [];
  for (const { written, drafts } of roundsOf(idea, signings, 'design')) {
    if (written) seen.push('round');
    if (drafts.length > 0) seen.push('consensus');
  }
  if (design.final !== undefined) seen.push('finalization', 'final');
  if (build.implementer !== undefined) seen.push('implementation');
  if (build.commit !== undefined) seen.push('checking');
  const fixedUp = idea.folder.turns('fix-up').map(({ round }) => round);
  for (const { round, written, drafts } of roundsOf(idea, signings, 'review')) {
    const draft = drafts.at(-1);
    const hadFixUp = fixedUp.length > 0 ? fixedUp.includes(round) : round <= build.fixUps;
    if (written) seen.push('review');
    if (draft) seen.push('reviewConsensus');
    if (round >= build.round) continue;
    if (hadFixUp) seen.push('reviewConsensus', 'fixUp');
    else if (draft && !isBlocked(draft) && fixesOf(draft.signed) === 0) seen.push('closing');
    seen.push('checking');
  }

  const since = route(seen.at(-1) ?? 'resuming', current);
  const path = [
    ...seen,
    ...since.filter((it) => merged === true || !ON_FORGE.includes(it)),
    current,
  ];
  return path.filter((state, at) => state !== path[at - 1]);
}

/**
 * The shortest route through the chart between two states, using only states that leave no file.
 */
function route(from: State, to: string): State[] {
  const { root } = parleyMachine;
  const exits = (node: AnyStateNode): AnyStateNode[] => [
    ...(node.always ?? []).flatMap(({ target = [] }) => target),
    ...(node === root ? [] : Object.values<AnyStateNode>(node.states).flatMap(exits)),
  ];
  const routes: State[][] = [[]];
  for (const between of routes) {
    const last = between.at(-1) ?? from;
    const next = [root, root.states[last] ?? root].flatMap(exits).map(({ path }) => path[0]);
    if (last === to || next.includes(to)) return between;
    const onward = LEAVE_NO_FILE.filter((it) => next.includes(it) && !between.includes(it));
    routes.push(...onward.map((it) => [...between, it]));
  }
  return [];
}
