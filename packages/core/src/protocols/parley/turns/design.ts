import { findSection, sectionText } from '../../../documents/markdown.js';
import { field, sections, type SectionShape, type ShapeCheck } from '../artifacts/shape.js';
import { readSigned } from '../artifacts/signoffs.js';
import { guards } from '../machine/guards.js';
import { CONSENSUS, FINAL, names } from '../paths.js';
import { isCollapsed } from '../reading/design.js';
import { defineTurn, type AuthorContext } from './context.js';
import { abortedDraft, show, showDesignRound, showSigned } from './materials.js';
import { filePlan, type Assignment } from './plan.js';
import { signoffPlan, unsignable } from './signoff.js';
import { acceptUnless, type Validator } from './validator.js';

// Phases 3 and 4: the consensus, its signoffs and FINAL.md.

export const SIGNOFFS: SectionShape = { title: 'Signoffs', need: 'heading' };

const CONSENSUS_SECTIONS: SectionShape[] = [
  ...sections('content', {
    'Agreed decisions': 'a numbered list, each decision exact enough to build from',
  }),
  ...sections('heading', {
    'Agreed trade-offs': 'what is given up, and for what',
    'Open items deferred to implementation': 'what the implementer may settle, or None',
    'Comparison & blind spots':
      'who still differs on what; each alternative that was raised, adopted or rejected and why; what nobody examined; what would make this consensus wrong',
  }),
];

const PLAN_SECTIONS = sections('content', {
  'Final plan / specification': 'what to change where, as a list of three or more steps',
  'Purpose / user-visible outcome': 'what is different for the user afterwards',
  'Context & orientation': 'the files and facts that a newcomer needs',
  'Observable acceptance criteria': 'a numbered list, each a behaviour that a reviewer can try',
  'Idempotence & recovery': 'what is safe to run again, and how to undo the change',
  'Known risks / de-risking':
    'each risk and its answer; mark any claim that is unverified or disputed',
  References: 'the files of this idea that the plan rests on',
});

const PLACEHOLDER =
  /<(?:(?:fill(?:[-_]?(?:in|me))?|todo|tbd)(?:>|[:\s](?! *\/>))|slug>|agent-id>|\.\.\.>|…>)|^[-* ]{0,4}(?:TODO|TBD)\.? *$/im;

const NO_PLACEHOLDERS =
  'Someone who has read nothing else must be able to build from it. Leave no placeholder or TODO.';

export function consensusValidator(context: AuthorContext): Validator<'consensus'> {
  const { idea, record, agent, today } = context;
  const fast = record.policy.track === 'fast';
  const drafted = [field.is('drafted-by', agent), field.date('date', today)];
  return {
    path: CONSENSUS,
    fields: [...(fast ? planFields(context) : [field.is('idea', idea.slug)]), ...drafted],
    sections: [...(fast ? PLAN_SECTIONS : CONSENSUS_SECTIONS), SIGNOFFS],
    read: (file) => {
      const draft = readSigned(file.text, []);
      // A file that people wrote may have been signed since.
      const problems = [
        ...(file.lenient ? [] : unsignable(file.text)),
        ...(fast ? planProblems(file) : []),
      ];
      return acceptUnless(problems, { hash: draft.hash, collapsed: isCollapsed(draft) });
    },
  };
}

export function finalValidator(context: AuthorContext): Validator<'final'> {
  const reserving = reservingAgents(context);
  const hint = `the reservation of each of ${reserving.join(', ')}, under that name`;
  const reservations = reserving.length > 0 ? sections('nothing', { Reservations: hint }) : [];
  return {
    path: FINAL,
    fields: planFields(context),
    sections: PLAN_SECTIONS.toSpliced(-1, 0, ...reservations),
    read: (file) => {
      const dropped = reserving.filter((agent) => !names(file.document.body, agent));
      const problems = dropped.map(
        (agent) => `${agent} signed with a reservation. State it, naming ${agent}.`,
      );
      return acceptUnless([...planProblems(file), ...problems], {});
    },
  };
}

export const consensus = defineTurn((context) => {
  const { design, policy } = context.record;
  const objecting = context.idea.folder.authors.filter((agent) => design.filed[agent]?.objects);
  return filePlan(context, {
    validator: consensusValidator(context),
    data: { collapsed: policy.track === 'fast' },
    materials: [show(abortedDraft(context)), ...showDesignRound(context)],
    duty: [
      'Draft the consensus that everyone will be asked to sign. You are the scribe here, not an advocate: ' +
        'record what the files above support, take the best-evidenced option where they differ in detail, and say that you did. ' +
        'Never blur a real difference into vague words, and count no heads: evidence decides. ' +
        'If two verdicts on one claim conflict, quote both under `## Verdict conflicts`, and rest no decision on a claim that stays disputed. ' +
        'Change no code, and sign nothing yet.',
      objecting.length > 0 &&
        `The objections of ${objecting.join(' and ')} are still open. State them as open.`,
      policy.track === 'fast' &&
        `On the fast track this draft becomes ${FINAL} once it is signed. ${NO_PLACEHOLDERS}`,
    ],
  });
});

/**
 * No round has read the code, so this signoff replaces an analysis, and gets as much time as one.
 */
const CHECK_USER_PLAN: Assignment = {
  materials: [],
  data: { userPlan: true },
  timeoutMs: 30 * 60_000,
  duty: [
    'The user wrote this plan, and nobody has examined it. Once it is signed it is built as written, ' +
      'so the signers are its only check. The user wants a flaw found now, not approval. Before you decide:',
    '1. Read each file, function, command and dependency that it names. Is each there, and does it do what the plan assumes?\n' +
      '2. Find what else uses the things that it changes: callers, tests, stored data. What would break?\n' +
      '3. Follow its steps in order on one ordinary input and on the worst that you can think of. ' +
      'Is the task done then? Does any step contradict another, lose data or open a security hole?',
    'Block if following the plan would give a wrong or harmful result, if it rests on something that is false in this project, ' +
      'or if it leaves open a decision that an implementer must not guess. Do not accept such a flaw with a reservation, ' +
      'and do not count on the implementer to mend it. Reserve for a concern that can be met without departing from the plan: the implementer reads it. ' +
      'A plan that is short, informal or not how you would do it is no reason for either.',
    'In `Notes:`, name the files that you checked and what you found, also if you accept. Change no code. ' +
      'You sign these exact words, and no other signer sees your verdict first.',
  ],
};

export const signoff = defineTurn((context) => {
  const { idea, record } = context;
  if (guards.onUserPlan(record)) return signoffPlan(context, idea.draft, CHECK_USER_PLAN);
  return signoffPlan(context, idea.draft, {
    materials: showDesignRound(context),
    duty: [
      'Decide whether you sign this draft. Hold it against the task and against your own last file: ' +
        'would it work, and does it report everyone fairly? You sign these exact words, and no other signer sees your verdict first.',
    ],
  });
});

export const final = defineTurn((context) =>
  filePlan(context, {
    validator: finalValidator(context),
    data: { reservations: reservingAgents(context) },
    materials: [...showDesignRound(context), '# The signed consensus', showSigned(context)],
    duty: [
      `Everyone has signed. Write ${FINAL}, the plan that is built and reviewed against. ` +
        `It must say what was signed: add no decision, and drop none. ${NO_PLACEHOLDERS} Change no code.`,
    ],
  }),
);

function planFields({ idea, record, agent, today }: AuthorContext) {
  return [
    field.is('idea', idea.slug),
    field.is('status', 'final'),
    field.is('author', agent),
    field.date('consensus-date', today),
    field.list('participants', record.policy.participants),
  ];
}

function planProblems({ outline }: ShapeCheck): (string | false)[] {
  const plan = findSection(outline, 'Final plan');
  const lines = plan && sectionText(outline, plan).match(/\S[^\n]*/g);
  // What is quoted is someone else's wording, which the drafter may not change.
  const own = outline.lines.filter((line) => !/^\s*>/.test(line));
  const placeholder = PLACEHOLDER.exec(own.join('\n'))?.[0];
  return [
    plan !== undefined &&
      (lines?.length ?? 0) < 3 &&
      '`## Final plan / specification` needs at least three lines.',
    placeholder !== undefined &&
      `Replace the placeholder \`${placeholder.trim()}\` with real text.`,
  ];
}

function reservingAgents({ record }: AuthorContext): string[] {
  const signoffs = Object.entries(record.design.draft?.signoffs ?? {});
  return signoffs.flatMap(([agent, verdict]) => (verdict === 'reserve' ? [agent] : []));
}
