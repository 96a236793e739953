import { textField } from '../../../documents/frontmatter.js';
import { sha256 } from '../../../documents/hash.js';
import { normalizeText } from '../../../documents/text.js';
import { PlenumError } from '../../../engine/errors.js';
import { accepted, rejected, type Checked, type Reply } from '../../../engine/turn-definition.js';
import { beforeFixUp, readReport, saysImplemented } from '../artifacts/report.js';
import { field, sections } from '../artifacts/shape.js';
import { baseOf } from '../change/diff.js';
import { orderedFixes, owesFixes } from '../machine/guards.js';
import { cite } from '../machine/questions.js';
import { DECK_DIR, FINAL, REPORT } from '../paths.js';
import { failedChecks } from '../reading/build.js';
import { checkBase } from './check-base.js';
import { defineTurn, type AuthorContext, type TurnContext } from './context.js';
import { earlierDispositions, show, showFailure, showPlan, showRound } from './materials.js';
import { filePlan } from './plan.js';
import { closesEverything } from './signoff.js';
import { acceptUnless, type Validator } from './validator.js';

// Phases 5 and 8: the turns that change code.

const CODE_TIMEOUT_MS = 60 * 60_000;
const OPEN_FENCE = 'A code fence or a comment is left open at the end of the text.';

export function implementValidator({ idea, agent, today }: AuthorContext): Validator<'implement'> {
  return {
    path: REPORT,
    fields: [
      field.is('idea', idea.slug),
      field.free('status', 'implemented'),
      field.is('implementer', agent),
      field.date('started', today),
      field.date('completed', today),
    ],
    sections: [
      ...sections('content', { 'Summary of work': 'what you built, and which criteria it meets' }),
      ...sections('heading', {
        'Implementation plan / checklist':
          'the files to change and the checks to run, ticked off as you go',
        'Deviations from FINAL.md': 'each deviation and why it was unavoidable, or None',
        'Notes for reviewers': 'where you are least sure, and what you could not run',
      }),
    ],
    read: ({ text, document, problems, lenient }) => {
      if (problems.length > 0) return rejected();
      const { opening, fixUps } = readReport(text);
      const status = textField(document, 'status') ?? 'implemented';
      return acceptUnless(
        [
          !lenient &&
            !saysImplemented(status) &&
            `The status is still \`${status.slice(0, 80)}\`. Finish the work, then set it to \`implemented\`.`,
          !lenient && fixUps.length > 0 && 'There has been no fix-up yet. Remove that section.',
          !closesEverything(text) && OPEN_FENCE,
        ],
        { hash: sha256(opening), commit: '' },
      );
    },
  };
}

export const implement = defineTurn(async (context) => {
  const { idea, record } = context;
  const work = await codeWork(context);
  const repairing = record.build.deliveries > 0;
  const description = repairing ? 'mend the failing checks' : `implement ${FINAL}`;
  return filePlan(context, {
    ...work,
    validator: implementValidator(context),
    files: { [REPORT]: undefined },
    materials: [
      showPlan(context),
      show(idea.folder.file(REPORT)),
      repairing ? showFailedChecks(context) : await checkBase(context, work.base),
    ],
    duty: [
      repairing
        ? `${whyAgain(context)} Find the cause and mend it, then write ${REPORT} again, whole.`
        : `Implement ${FINAL}: all of it, with tests, and nothing beyond it. ` +
          (context.delivery === 'workspace'
            ? `Start by writing your plan into ${REPORT} with \`status: in-progress\`; change the code; then finish that file with \`status: implemented\`. `
            : `Then report on it in ${REPORT}. `) +
          'If you must deviate, say so there. For a long job you may add the sections Progress, Decision Log, Surprises & Discoveries, and Outcomes & Retrospective.',
      ...work.duty,
    ],
    settle: (value) => commitCode(context, description, value, work.base),
  });
});

export const fixUp = defineTurn(async (context) => {
  const { idea, record } = context;
  const { build } = record;
  const repairing = !owesFixes(record);
  const cycle = build.fixUps + Number(!repairing);
  const work = await codeWork(context, cycle);
  const report = idea.folder.file(REPORT);
  const before = beforeFixUp(report?.text ?? '', cycle);
  const ordered = orderedFixes(record);
  const agreed = repairing ? earlierDispositions(context).at(-1) : idea.reviewConsensus?.file;
  return filePlan(context, {
    ...work,
    validator: fixUpValidator(context, cycle),
    ownPart: (reply) => fixUpSection(before, cycle, reply),
    files: { [report?.path ?? REPORT]: before },
    materials: [
      showPlan(context),
      show(report),
      '# The reviews, and what was agreed',
      ...showRound(context, 'review', build.round - Number(repairing)),
      show(agreed),
      showFailedChecks(context),
    ],
    duty: [
      repairing && `${whyAgain(context)} Mend that, then write this cycle's section again, whole.`,
      ordered.length > 0 &&
        `The user overruled the consensus. These count as agreed fixes too:\n${ordered.map((it) => `- ${cite(it)}`).join('\n')}`,
      'Apply every agreed fix, and nothing else. Fix the cause and not only the reported case, ' +
        'and add a test that would have caught it. If a fix cannot be made as agreed, say so under the deviations.',
      ...work.duty,
    ],
    settle: (value) => commitCode(context, `fix-up cycle ${cycle}`, value, work.base),
  });
});

function fixUpValidator({ idea }: AuthorContext, cycle: number): Validator<'fix-up'> {
  return {
    path: idea.folder.file(REPORT)?.path ?? REPORT,
    fields: [],
    sections: [
      { title: `Fix-up cycle ${cycle}`, need: 'heading' },
      ...sections(
        'content',
        { 'Fixes applied': 'one line for each agreed fix: what changed, and the test for it' },
        3,
      ),
      ...sections('heading', { 'Deviations from agreed fixes': 'each one and why, or None' }, 3),
    ],
    read: ({ text }) =>
      acceptUnless([!closesEverything(text) && OPEN_FENCE], { commit: '', cycle }),
  };
}

/** Only the new section is taken, so nothing that stands above it can be rewritten. */
function fixUpSection(before: string, cycle: number, { text, from }: Reply): Checked<string> {
  const reply = normalizeText(text);
  const body = reply.slice(Math.max(reply.search(/^## /m), 0));
  const section = readReport(body).fixUps.findLast((it) => it.cycle === cycle);
  if (!section) return rejected(`The section \`## Fix-up cycle ${cycle}\` is missing.`);
  const kept = before.slice(Math.max(before.search(/^## /m), 0)).trim();
  const edited = from === 'file' && !body.startsWith(kept);
  return accepted(
    section.text,
    edited ? [`Edits to the earlier parts of ${REPORT} were dropped.`] : [],
  );
}

function whyAgain({ record: { build } }: AuthorContext): string {
  if (build.empty) return 'The branch holds no change at all.';
  if (build.idle) return 'Your last fix-up changed no code.';
  return 'Your work is committed on this branch, but the checks fail on it.';
}

/** What the turns that change code have in common, and the commit that their change starts from. */
async function codeWork(context: TurnContext, cycle?: number) {
  const { idea, record, delivery } = context;
  const { name } = idea.branch;
  const { commit } = record.build;
  const base = await openBranch(context);
  const commands = idea.prompt.checks.map(({ command }) => `\`${command}\``);
  const checkOut = base === undefined ? `-b ${name} DIR` : `DIR ${name}`;
  const duty = [
    delivery === 'outside'
      ? `Leave the project's own checkout as it is. From it, run \`git worktree add ${checkOut}\` with a new ` +
        'folder outside the project, change and commit the code there, and then remove that worktree. ' +
        `Commit nothing under ${DECK_DIR}/: your reply is filed for you.`
      : `You are in a worktree of \`${name}\`. Change the code in place, and do not commit: that is done for you.`,
    commands.length > 0 &&
      `${commands.join(' and ')} will be run on your work and must pass. Run that yourself if you can. Never weaken a test or a check to make it pass.`,
  ];
  const source = { type: 'branch', branch: name } as const;
  const data = { commit, cycle };
  return { access: 'code', timeoutMs: CODE_TIMEOUT_MS, source, data, duty, base } as const;
}

function showFailedChecks({ idea }: TurnContext): string | undefined {
  const outputs = failedChecks(idea.folder).map(showFailure);
  return outputs.length > 0 ? ['# The checks that failed', ...outputs].join('\n\n') : undefined;
}

/** An idea that others began may have no branch yet. Resolves to where the branch started. */
async function openBranch({ idea, record, agent, scope, delivery }: TurnContext) {
  if (delivery === 'reply') {
    const next = `Run \`plenum resume ${idea.slug} --replace ${agent}=AGENT\` with an agent CLI.`;
    const message = `${agent} has no file tools, so it cannot implement.`;
    throw new PlenumError('CANNOT_IMPLEMENT', message, { next });
  }
  const { codebase } = scope.ports;
  const { branch } = idea;
  // Showing a prompt creates nothing in an idea that Plenum has not begun.
  const isShown = delivery === 'outside' && baseOf(idea) === undefined;
  if (isShown && (await codebase.tip(branch)) === undefined) return undefined;
  const { base } = await codebase.begin(branch.name, record.build.commit, { skipLeftOut: true });
  return baseOf(idea) ?? base;
}

/** Sandboxes cannot write to `.git`, so Plenum commits, under the implementer's name. */
async function commitCode<TValue extends { commit: string }>(
  { idea, record, agent, scope, delivery }: TurnContext,
  description: string,
  value: TValue,
  base: string | undefined,
): Promise<Checked<TValue>> {
  const { codebase } = scope.ports;
  const { branch } = idea;
  const result =
    delivery === 'outside'
      ? { commit: await codebase.tip(branch) }
      : await codebase.commit(branch, { slug: idea.slug, author: agent, description });
  if ('output' in result) {
    return rejected(
      `The project's commit hook refused your code. Mend what it reports:\n${result.output}`,
    );
  }
  const { commit } = result;
  if (commit === undefined) return rejected(`No code is committed on ${branch.name}.`);
  const isFirst = record.build.commit === undefined;
  // Where others delivered the code, Plenum does not know what it started from.
  const knowsBase = isFirst || baseOf(idea) !== undefined;
  if (!knowsBase || (await codebase.diff(branch, commit, base)) !== '') {
    return accepted({ ...value, commit });
  }
  return rejected(
    isFirst
      ? `No code was changed on ${branch.name}. Implement the plan.`
      : `This undoes the whole change: ${branch.name} is as it was before the idea. Implement the plan.`,
  );
}
