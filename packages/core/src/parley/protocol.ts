import { sha256 } from '../documents/hash.js';
import { pending } from '../engine/owing.js';
import { defineProtocol } from '../engine/protocol.js';
import { changesNothing } from './change/diff.js';
import { parleyMachine, phaseOf } from './machine/machine.js';
import { mirrorIdea } from './mirror/mirror.js';
import { inDeck, REPORT, sameCommit } from './paths.js';
import type { ParleyPorts } from './ports.js';
import { notePause } from './publishing/inbox.js';
import { publishChange, startAfterDirections } from './publishing/publish.js';
import { readScreened } from './reading/by-hand.js';
import { branchIn, readIdea } from './reading/idea.js';
import { fixUp, implement } from './turns/code.js';
import { consensus, final, signoff } from './turns/design.js';
import { goalCheck } from './turns/goal-check.js';
import { observation } from './turns/observation.js';
import { reviewConsensus, reviewSignoff } from './turns/review-consensus.js';
import { review } from './turns/review.js';
import { analysis, crossReview } from './turns/rounds.js';

export const parleyProtocol = defineProtocol<typeof parleyMachine, ParleyPorts>({
  name: 'parley',
  machine: parleyMachine,
  pending,
  phase: phaseOf,
  turns: {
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

  async load({ slug, transport, codebase }) {
    const idea = readScreened(slug, await transport.read(slug));
    const { record } = idea;
    const { commit } = record.build;
    const mayMove = record.status === 'open' || record.merged === false;
    const tip = commit && mayMove ? await codebase.tip(idea.branch) : undefined;
    const movedTo = sameCommit(tip, commit) ? undefined : tip;
    const empty = (tip !== undefined && (await changesNothing(idea, codebase, tip))) || undefined;
    return { ...record, build: { ...record.build, movedTo, empty } };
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
    // A step's commits go out together.
    if (scope.context.outbox.length === 1) await mirrorIdea(scope);
  },

  async runChecks({ commit }, { ports: { slug, transport, codebase }, signal }) {
    const { prompt, branch } = readIdea(slug, await transport.read(slug));
    const { checks, setup } = prompt;
    await codebase.begin(branch.name, commit);
    return codebase.runChecks({ branch, commit, checks, setup, signal });
  },

  async onPause(pause, scope) {
    const publication = notePause(await startAfterDirections(scope), pause);
    if (publication) await scope.ports.transport.publish(publication);
  },
});
