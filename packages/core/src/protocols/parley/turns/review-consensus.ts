import { uncited } from '../artifacts/citations.js';
import {
  countFixes,
  disposedItems,
  readListing,
  uncountedFixes,
} from '../artifacts/dispositions.js';
import { field, sections } from '../artifacts/shape.js';
import { readSigned } from '../artifacts/signoffs.js';
import { cite } from '../machine/questions.js';
import { REVIEW_CONSENSUS } from '../paths.js';
import {
  findingsToSettle,
  openFindings,
  setAsideBy,
  unaccounted,
} from '../reading/open-findings.js';
import { roundsToAccountFor } from '../reading/progress.js';
import { miscountIn } from '../reading/review-consensus.js';
import { defineTurn, type AuthorContext } from './context.js';
import { SIGNOFFS } from './design.js';
import { earlierDispositions, show, showRound } from './materials.js';
import { filePlan } from './plan.js';
import { reviewAssignment } from './review.js';
import { signoffPlan, unsignable } from './signoff.js';
import { acceptUnless, type Validator } from './validator.js';

export function reviewConsensusValidator(context: AuthorContext): Validator<'review-consensus'> {
  const { idea, record, agent, today } = context;
  const { round, fixUps, commit = '' } = record.build;
  const item = (what: string): string =>
    `None, or one bullet for each: the reviewer, the tag and the exact title, then ${what}`;
  return {
    path: REVIEW_CONSENSUS,
    fields: [
      field.is('idea', idea.slug),
      field.number('review-cycle', fixUps + 1),
      field.is('drafted-by', agent),
      field.date('date', today),
      field.commit('reviewed-commit', commit),
      field.count('outstanding_agreed_fixes', 'the number of bullets under Agreed fixes'),
    ],
    sections: [
      ...sections('heading', {
        'Agreed fixes': item('what you will change'),
        'Deferred follow-ups': item('why it can wait'),
        'Dismissed findings': item('the evidence that it is no defect'),
      }),
      SIGNOFFS,
    ],
    read: ({ text, document, lenient }) => {
      const draft = readSigned(text, []);
      const agreed = readListing(draft, 'Agreed fixes');
      const fixes = countFixes(agreed);
      const unclear = agreed?.filled && agreed.saysNone === agreed.items.length > 0;
      // A hand-written draft with recorded signoffs is checked by the looser rules, so it stays
      // valid.
      const stands = lenient && idea.reviewConsensus?.valid.some(({ bound }) => bound);
      const missing = stands
        ? unaccounted(draft, openFindings(idea.folder, round))
        : uncited(disposedItems(draft), findingsToSettle(idea.folder, round));
      return acceptUnless(
        [
          ...(lenient ? [] : unsignable(text)),
          unclear &&
            '`## Agreed fixes` must be either the word None or a bulleted list of what is still to be fixed.',
          !unclear && miscountIn(draft, document),
          ...(stands ? [] : uncountedFixes(draft)),
          ...missing.map(
            (it) =>
              `No bullet cites ${cite(it)}. Give its reviewer, tag and exact title as agreed, deferred or dismissed.`,
          ),
        ],
        { hash: draft.hash, fixes, commit, setAside: setAsideBy(draft, idea.folder, round) },
      );
    },
  };
}

export const reviewConsensus = defineTurn(async (context) => {
  const { round } = context.record.build;
  const work = await reviewAssignment(context);
  const findings = findingsToSettle(context.idea.folder, round);
  const listed = findings.map(({ reviewer, severity, title }) => ({ reviewer, severity, title }));
  return filePlan(context, {
    ...work,
    validator: reviewConsensusValidator(context),
    data: { ...work.data, findings: listed },
    files: { ...work.files, [REVIEW_CONSENSUS]: undefined },
    materials: [
      ...work.materials,
      show(earlierDispositions(context).at(-1)),
      ...showReviews(context),
    ],
    duty: [
      'Draft the review consensus, which the reviewers must sign. Check each finding against the code. ' +
        'Agree to fix what is real. Defer only what lies outside this idea or is not worth another cycle, and dismiss only with evidence: ' +
        'a reviewer who is not persuaded will block. One bullet may cite several findings of the same defect. ' +
        'Agreed fixes lists only what is still to do. If it lists none, the idea completes. Change no code, and sign nothing yet.',
      findings.length === 0
        ? 'This round has no findings.'
        : `Account for every one of these:\n${findings.map((it) => `- ${cite(it)}`).join('\n')}`,
    ],
  });
});

export const reviewSignoff = defineTurn(async (context) => {
  const work = await reviewAssignment(context);
  return signoffPlan(context, context.idea.reviewConsensus, {
    ...work,
    materials: [...work.materials, ...showReviews(context)],
    duty: [
      'Decide whether you sign this account of the findings. The implementer wrote it, so check that yours are stated fairly, ' +
        'that each agreed fix would mend its defect, and that nothing that matters is deferred or dismissed without cause. ' +
        'Agreed fixes are made after the signing and reviewed again. If there are none, your signature completes the idea.',
    ],
  });
});

function showReviews(context: AuthorContext): string[] {
  const { idea, record } = context;
  const raised = findingsToSettle(idea.folder, record.build.round).map(({ round }) => round);
  const rounds = new Set([...raised, ...roundsToAccountFor(idea.folder, record.build.round)]);
  return [...rounds]
    .sort((a, b) => a - b)
    .flatMap((round) => [`# Review round ${round}`, ...showRound(context, 'review', round)]);
}
