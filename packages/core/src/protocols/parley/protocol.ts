import { drive } from '../../engine/drive.js';
import { sha256 } from '../../documents/hash.js';
import type { Run } from '../../engine/run.js';
import { RunState } from '../../engine/run-state.js';
import {
  defineProtocol,
  definitionOf,
  type DefinedProtocol,
} from '../../runtime/define-protocol.js';
import type { RunOptions } from '../../runtime/options.js';
import { assemble } from '../../runtime/prepare-run.js';
import { underLock } from '../../runtime/run-protocol.js';
import { atStake } from './at-stake.js';
import { changesNothing } from './change/diff.js';
import { abandon, deckRecord } from './deck-record.js';
import { digestIdea } from './digest/digest.js';
import { placeOf, type IdeaPorts } from './host.js';
import { isLeftToPerson } from './mirror/follow.js';
import { OPTIONS, type DeckOptions, type ParleyOptions, type ParleyResult } from './options.js';
import type { IdeaOutcome } from './outcome.js';
import { prepare, type IdeaPlan, type ParleyPlan } from './prepare.js';
import { receiptOpenCalls } from './publishing/deliver.js';
import { result } from './result.js';
import { parleyMachine, phaseOf } from './machine/machine.js';
import { mirrorIdea } from './mirror/mirror.js';
import { inDeck, REPORT, sameCommit } from './paths.js';
import { notePause } from './publishing/inbox.js';
import { publishChange, startAfterDirections } from './publishing/publish.js';
import { loadScreened } from './reading/by-hand.js';
import { branchIn, loadIdea } from './reading/idea.js';
import { fixUp, implement } from './turns/code.js';
import { consensus, final, signoff } from './turns/design.js';
import { goalCheck } from './turns/goal-check.js';
import { observation } from './turns/observation.js';
import { reviewConsensus, reviewSignoff } from './turns/review-consensus.js';
import { review } from './turns/review.js';
import { analysis, crossReview } from './turns/rounds.js';
import { translation } from './turns/translation.js';

type Parley = DefinedProtocol<
  typeof parleyMachine,
  ParleyOptions,
  ParleyResult,
  IdeaPlan,
  IdeaPorts
>;

/**
 * Runs a Parley idea: independent analyses, cross-review, a signed consensus, an implementation on
 * `feature/<slug>`, reviews and fix-ups, each committed. Without `onQuestion` it pauses at the
 * first gate, which `openRun(slug)` can answer from any process.
 */
export const parley = defineProtocol<
  typeof parleyMachine,
  ParleyOptions,
  IdeaPlan,
  IdeaOutcome,
  IdeaPorts
>({
  name: 'parley',
  version: 1,
  machine: parleyMachine,
  options: OPTIONS,
  prepare,
  record: deckRecord,
  announce: ({ slug }) => ({ slug }),
  atStake,
  concludesAt: isLeftToPerson,
  result,
  digest: async (_scope, run) => digestIdea(await RunState.restore(run)),
  phase: phaseOf,
  turns: {
    translation,
    analysis,
    'cross-review': crossReview,
    observation,
    consensus,
    signoff,
    final,
    implement,
    review,
    'review-consensus': reviewConsensus,
    'review-signoff': reviewSignoff,
    'fix-up': fixUp,
    'goal-check': goalCheck,
  },

  async load(ports) {
    const { codebase } = ports;
    const idea = await loadScreened(ports);
    const { record } = idea;
    const { commit } = record.build;
    const mayMove = record.status === 'open' || record.merged === false;
    const tip = commit && mayMove ? await codebase.tip(idea.branch) : undefined;
    const movedTo = sameCommit(tip, commit) ? undefined : tip;
    const isEmpty = async (at?: string) =>
      (tip !== undefined && at !== undefined && (await changesNothing(idea, codebase, at))) ||
      undefined;
    const [empty, movedToEmpty] = [await isEmpty(commit), await isEmpty(movedTo)];
    return { ...record, build: { ...record.build, movedTo, movedToEmpty, empty } };
  },

  async revision({ slug, transport, codebase }) {
    const deck = await transport.read(slug);
    const { texts, merged } = deck;
    const own = [...texts].filter(([path, text]) => path.includes(slug) || text.includes(slug));
    const tip = texts.has(inDeck(slug, REPORT)) ? await codebase.tip(branchIn(slug, deck)) : '';
    return sha256(JSON.stringify([tip, merged, own.sort(([a], [b]) => (a < b ? -1 : 1))]));
  },

  publish: (_, scope) => publishChange(scope),

  async onPublished(scope) {
    // Mirror only after the last queued change, so that a step's commits are pushed together.
    if (scope.context.outbox.length === 1) await mirrorIdea(scope);
  },

  async runChecks({ commit }, { ports, signal }) {
    const { prompt, branch } = await loadIdea(ports);
    const { checks, setup } = prompt;
    await ports.codebase.begin(branch.name, commit, { skipLeftOut: true });
    return ports.codebase.runChecks({ branch, commit, checks, setup, signal });
  },

  async onPause(pause, scope) {
    const edit = await startAfterDirections(scope);
    const hadOpenCalls = receiptOpenCalls(edit, scope);
    if (notePause(edit, pause) || hadOpenCalls)
      await scope.ports.transport.publish(edit.publication('pause'));
  },
}) as Parley;

/** What `parley` would do with a new idea. It checks it, calls nobody and writes nothing. */
export async function planParley(
  options: ParleyOptions & ({ task: string } | { plan: string }),
): Promise<ParleyPlan> {
  const asNew = { ...options, slug: options.slug ?? options.runId, runId: undefined };
  const { forecast, warnings } = await parley.prepare(asNew);
  return { ...forecast, warnings } as ParleyPlan;
}

/** Closes an idea unfinished, on record. Turns that were accepted and held back are published. */
export async function abandonIdea(
  slug: string,
  given: DeckOptions & RunOptions & { reason?: string },
): Promise<void> {
  await withIdea(slug, given, async (run) => {
    await abandon(run, given);
    await drive(run, { only: ['publish'] });
  });
}

/** Does some work on an idea that exists, under its lock and with no agent. */
export async function withIdea<TResult>(
  slug: string,
  given: DeckOptions & RunOptions,
  work: (run: Run<IdeaPorts>) => Promise<TResult>,
): Promise<TResult> {
  const options = { ...given, onEvent: undefined };
  const run = assemble(definitionOf(parley), placeOf(slug, options), { slug }, [], options);
  const ports = run.ports as IdeaPorts;
  await loadIdea(ports);
  return underLock(run, false, () => work({ ...run, ports }));
}
