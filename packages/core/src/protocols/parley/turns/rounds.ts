import { field, sections, type SectionShape } from '../artifacts/shape.js';
import { roundDir } from '../paths.js';
import { positionOf, unreadFloor } from '../reading/design.js';
import { adversaryOf } from '../roles.js';
import { rulesOf } from '../tracks.js';
import { defineTurn, type AuthorContext } from './context.js';
import { abortedDraft, blockersOf, show, showDesignRound } from './materials.js';
import { filePlan } from './plan.js';
import { acceptUnless, type Validator } from './validator.js';

/** Tells an agent how to raise the track, unless it is on the strictest. */
export function howToRaiseTrack({ record }: AuthorContext): string | undefined {
  if (record.policy.track === 'deliberation') return undefined;
  const fromFast =
    record.policy.track === 'fast'
      ? ' Use `track-floor: standard` if it is not small and reversible.'
      : '';
  return (
    `This idea is on the ${record.policy.track} track. Only if the change touches security, secrets, payments, ` +
    'a data migration or an irreversible operation, breaks a public API, or runs past 15 files or 1,000 lines, ' +
    `add \`track-floor: deliberation\` to the frontmatter and name that trigger in your text.${fromFast}`
  );
}

export function peerSections(peers: readonly string[], hint: string): SectionShape[] {
  return peers.map((peer) => ({ title: `@${peer}`, level: 3, hint, need: 'content' }));
}

/** With no peer to answer, an agent answers its own last file. */
export const filesToAnswer = (peers: readonly string[], agent: string, folder: string): string[] =>
  (peers.length > 0 ? peers : [agent]).map((peer) => `${peer}/${folder}`);

export function roundValidator(context: AuthorContext): Validator<'cross-review'> {
  const { idea, record, agent, today } = context;
  const { round } = record.design;
  const identity = [
    field.is('agent', agent),
    field.is('idea', idea.slug),
    field.number('round', round),
    field.date('date', today),
  ];
  const responding = [
    field.list('responding-to', filesToAnswer(peersOf(context), agent, roundDir(round - 1))),
    field.oneOf('objections', ['none', 'open']),
  ];
  return {
    path: `${roundDir(round)}/${agent}.md`,
    fields: round === 1 ? identity : [...identity, ...responding],
    sections: round === 1 ? ANALYSIS : crossReviewSections(context),
    read: (file) => acceptUnless([unreadFloor(file)], positionOf(file, round)),
  };
}

export const analysis = defineTurn((context) =>
  filePlan(context, {
    validator: roundValidator(context),
    sealed: { stage: 'design', round: 1 },
    materials: [],
    duty: [
      "This is round 1. Work out your own proposal: you cannot see anyone else's, and they cannot see yours. " +
        'Read the code that the change would touch before you propose anything. ' +
        'Commit to one approach, the smallest that fully does the job, and say what it gives up. ' +
        'Change no code. Aim for under 500 words.',
      howToRaiseTrack(context),
    ],
  }),
);

export const crossReview = defineTurn((context) => {
  const { design, policy } = context.record;
  const aborted = abortedDraft(context);
  const blockers = blockersOf(aborted, policy.participants);
  const isLast = design.round > rulesOf(policy).crossReviews.most;
  return filePlan(context, {
    validator: roundValidator(context),
    sealed: { stage: 'design', round: design.round },
    peers: peersOf(context),
    data: { adversary: isAdversary(context) },
    materials: [
      aborted && '# The draft that was not adopted',
      show(aborted),
      ...showDesignRound(context, design.round - 1),
    ],
    duty: [
      `This is round ${design.round}. Try to break each proposal above, your own included. ` +
        'Check the claims that decide the matter against the code. Adopt what is better than yours, and say what persuaded you. ' +
        'Change no code. Aim for under 500 words.',
      blockers.length > 0 &&
        `${blockers.join(' and ')} blocked the draft. Start from the counter-proposal: adopt it, improve it or refute it.`,
      'Set `objections: open` if a difference remains over which you would block the design, and state it with your counter-proposal. ' +
        'Set `objections: none` if you could sign a consensus drawn from these proposals. ' +
        'Preferences, and details that the implementer can settle, are not objections.' +
        (isLast ? ' This is the last round: an open objection now goes to the user.' : ''),
    ],
  });
});

const ANALYSIS = sections('content', {
  Summary: 'your proposal in two to four sentences',
  'Proposed approach': 'what changes where, why, and how it is tested',
  'Existing alternatives':
    'each mechanism that you would build by hand, with the nearest thing that the project, its dependencies or the platform already has and where to find it; if there is none, where you looked. Mark each one `constraint-forced`, if the task or the project leaves no other way, or `inherited`, if it is only how things are done so far',
  'Concerns / open questions': 'what you are unsure of, and what you assumed',
  Risks: 'how this could go wrong in use',
});

const ADVERSARIAL: SectionShape = {
  title: 'Adversarial alternative',
  hint: 'you are assigned this: the strongest different approach that nobody favours, and what would have to be true for it to win',
  need: 'content',
};

function crossReviewSections(context: AuthorContext): SectionShape[] {
  return [
    ...sections('heading', {
      'Position changes since prior round': 'each change and its reason, or None',
    }),
    { title: 'Responses to others', need: 'heading' },
    ...peerSections(
      peersOf(context),
      'what holds, what fails and on what evidence, and what you propose instead',
    ),
    ...sections('heading', { 'New concerns / questions': 'what nobody has raised yet, or None' }),
    ...(isAdversary(context) ? [ADVERSARIAL] : []),
    ...sections('content', {
      'Current proposal': 'your whole proposal as it now stands, in brief',
    }),
  ];
}

function peersOf({ record, agent }: AuthorContext): string[] {
  return record.design.round === 1 ? [] : record.policy.participants.filter((id) => id !== agent);
}

function isAdversary({ record, agent }: AuthorContext): boolean {
  return record.design.round === 2 && adversaryOf(record) === agent;
}
