import type { QuestionTask } from '../../../engine/task.js';
import { twoDigits, type AgentQuestion, type IdeaRecord, type SetAside } from '../record.js';
import { findingsOfAbsent, implementerOf, reviewersOf } from '../roles.js';

// What Plenum asks the user. Most topics hold a round or a count, so an answer applies only that
// once.

export type Question = (idea: IdeaRecord) => QuestionTask;

const ACCEPT = 'go on regardless, on record';
const REVIEW_OR_ACCEPT = { review: 'open another review round', accept: ACCEPT };
const NEEDS_TEXT = ['changes', 'reply', 'solo'];

/**
 * A ruling under this topic approves every merge in advance. It is also the prefix of each merge's
 * topic.
 */
export const MERGE = 'merge';

export const gates = {
  round: ({ design }) =>
    gate(numbered('round', design.round), `Round ${design.round}`, 'direct that round'),
  consensus: ({ design }) =>
    gate(numbered('consensus', design.round), 'Drafting the consensus', 'open another round'),
  finalization: ({ design }) =>
    gate(numbered('finalization', design.round), 'Writing FINAL.md', 'open another round'),
  implementation: () =>
    gate('implementation', 'Implementing FINAL.md', 'open a second version of the idea'),
  review: ({ build }) =>
    gate(numbered('review', build.round), `Review round ${build.round}`, 'direct the reviewers'),
  reviewConsensus: ({ build }) =>
    gate(numbered('review-consensus', build.round), 'The review consensus', 'direct its drafter'),
  fixUp: ({ build }) =>
    gate(numbered('fix-up', build.round), `Fix-up ${build.fixUps + 1}`, 'direct the implementer'),
  completion: ({ build }) =>
    gate(numbered('completion', build.round), 'Completing the idea', 'open another review round'),
  merge: ({ status, build }) => {
    const isBuilt = status === 'complete' || build.commit !== undefined;
    const question = isBuilt
      ? gate(numbered(MERGE, build.round), 'Merging the pull requests', 'open another review round')
      : gate(`${MERGE}-design`, 'Merging the design', 'open a second version of the idea');
    // The merge itself is the record of its approval.
    const choices = question.choices
      .filter(({ id }) => id !== 'abandon')
      .map((it) => (it.id === 'approve' ? { ...it, keepsNoText: true } : it));
    return { ...question, choices };
  },
} satisfies Record<string, Question>;

export const escalations = {
  candidate: () =>
    escalation('candidate', 'This idea is a candidate. Only you can open it.', {
      approve: 'open it',
    }),
  staffing: () =>
    escalation('staffing', 'The idea has no participants. Resuming it takes them from the roster.'),
  solo: () =>
    escalation('solo', 'The idea has fewer than two participants, so nobody checks the work.', {
      solo: 'record a solo exception, with your reason',
    }),
  roundCap: ({ design, policy }) =>
    escalation(
      numbered('round-cap', design.round + 1),
      `After round ${design.round} ${design.draft ? 'a block stands' : 'objections are open'}, ` +
        `and the ${policy.track} track allows no more rounds.`,
      // A block is never overridden.
      { grant: 'allow one more round', signoff: !design.draft && 'send the objections to signoff' },
    ),
  reviewCap: ({ build, policy }) =>
    escalation(
      numbered('review-cap', build.round + 1),
      `Review round ${build.round} did not close the idea, ` +
        `and the ${policy.track} track allows no more fix-up cycles.`,
      { grant: 'allow one more cycle' },
    ),
  failingChecks: ({ build }) =>
    escalation(
      numbered('checks', build.deliveries),
      [
        `The checks have failed ${build.checks?.failures ?? 0} times in a row.`,
        build.checks?.output,
        'If the fault is in a command and not in the code, resume with other --checks or --setup.',
      ]
        .filter(Boolean)
        .join('\n\n'),
      { grant: 'let the implementer try once more' },
    ),
  stalled: ({ build }) =>
    escalation(
      numbered('stalled', build.deliveries),
      build.empty
        ? 'The branch holds no change: its code is as it was before the idea.'
        : `Fix-up ${build.fixUps} has stalled: it left the code as it was.`,
      {
        retry: 'ask the implementer again',
        review: !build.empty && 'have the unchanged code reviewed again',
      },
    ),
  absentReviewer: (idea) => {
    const { round, consensus } = idea.build;
    const findings = findingsOfAbsent(idea);
    // A ruling holds for these findings under this draft, and for no others.
    const which = `${consensus?.hash.slice(0, 7) ?? ''}-${findings.length}`;
    return escalation(
      `${numbered('absent-reviewer', round)}-${which}`,
      [
        'The review consensus defers or dismisses findings of a reviewer who did not sign it:',
        ...findings.map((it) => `- ${cite(it)}`),
      ].join('\n'),
      { fix: 'have the implementer fix them', accept: 'let the consensus stand, on record' },
    );
  },
  sameFamily: (idea) =>
    escalation(
      'model-diversity',
      `Every reviewer shares the model family of the implementer, ${implementerOf(idea)}.`,
      { accept: ACCEPT },
    ),
  goalFailed: ({ build }) =>
    escalation(
      numbered('goal', build.round),
      'The goal check found a criterion unmet.',
      REVIEW_OR_ACCEPT,
    ),
  unattendedClose: (idea) =>
    escalation(
      numbered('close', idea.build.round),
      reviewersOf(idea).length < 2
        ? 'auto_implement does not complete an idea that had fewer than two reviewers.'
        : 'auto_implement does not complete an idea over a reservation.',
      REVIEW_OR_ACCEPT,
    ),
} satisfies Record<string, Question>;

export function agentQuestion({ topic, from, text }: AgentQuestion): QuestionTask {
  return escalation(topic, `${from} asks: ${text}`, { reply: `answer ${from}` });
}

export function cite({ reviewer, severity, title }: SetAside): string {
  return `${reviewer} [${severity}] ${title}`;
}

/** The topic under which a participant's note is asked and ruled on. */
export function noteTopic(hash: string): string {
  return `note-${hash.slice(0, 12)}`;
}

export const QUESTION_PREFIX = 'question:';

function gate(topic: string, what: string, changes: string): QuestionTask {
  const text = `${what} waits for your approval.`;
  return { ...escalation(topic, text, { changes, approve: 'go ahead' }), kind: 'gate' };
}

/**
 * `offers` maps each choice to its description, or to `false` to leave it out. `abandon` is always
 * added.
 */
function escalation(
  topic: string,
  text: string,
  offers: Record<string, string | false> = {},
): QuestionTask {
  const choices = Object.entries({ ...offers, abandon: 'close the idea unfinished' }).flatMap(
    ([id, meaning]) =>
      meaning ? { id, meaning, ...(NEEDS_TEXT.includes(id) && { needsText: true }) } : [],
  );
  return {
    type: 'question',
    id: QUESTION_PREFIX + topic,
    kind: 'escalation',
    topic,
    text,
    choices,
  };
}

function numbered(name: string, number: number): string {
  return `${name}-${twoDigits(number)}`;
}
