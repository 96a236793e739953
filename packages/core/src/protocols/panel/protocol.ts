import { defineProtocol, type Amendment } from '../../authoring.js';
import { digest } from './digest.js';
import { DOCUMENT, documents, verify } from './documents.js';
import { panelMachine } from './machine.js';
import { headlineOf, markdownOf, overviewOf } from './markdown.js';
import { invalid, OPTIONS, type PanelOptions } from './options.js';
import { prepare, type PanelPlan } from './prepare.js';
import type { PanelScope } from './record.js';
import { outcomeOf, type PanelResult } from './result.js';
import { answerTurn } from './turns/answer.js';
import { compareTurn } from './turns/compare.js';

/** Asks several agents once, and shows where they differ. It seeks no agreement. */
export const panel = defineProtocol({
  name: 'panel',
  // Not 1, so that the runs of a user's own, older protocol called `panel` are not taken for ours.
  version: 'plenum-1',
  machine: panelMachine,
  turns: { answer: answerTurn, compare: compareTurn },
  options: OPTIONS,
  prepare,
  followUp: prepare,
  phase: ({ value }) => ({ phase: value, round: 0 }),
  amendments: { exclude: checkExclusion },
  documents,
  progress,
  result: conclude,
  subject: ({ context, texts }) => texts.get(context.question),
  digest,
  verify,
});

/** What `panel` would do with these options. It checks them, calls nobody and writes nothing. */
export async function planPanel(options: PanelOptions): Promise<PanelPlan> {
  const { forecast, warnings } = await panel.prepare(options);
  return { ...forecast, warnings };
}

function checkExclusion({ value }: Amendment, { context }: PanelScope): void {
  const { agents, answers, excluded } = context;
  if (answers.length > 0 || agents.some((it) => it !== value && !excluded.includes(it))) return;
  throw invalid(`Without ${value}, nobody is left to answer.`, 'Fix that agent, or replace it.');
}

async function progress(scope: PanelScope) {
  const outcome = await outcomeOf(scope);
  const { answers, missing } = outcome;
  const file = answers.length > 0 ? scope.ports.fileOf(DOCUMENT) : null;
  const hint =
    file === null ? '' : ` See ${file}. To go on without an agent, resume with --exclude ID.`;
  return { summary: headlineOf(outcome, false) + hint, answers, missing };
}

async function conclude(scope: PanelScope) {
  const outcome = await outcomeOf(scope);
  const { answers, missing, comparer, summary, caveats } = outcome;
  const outputPath = scope.ports.output ?? scope.ports.fileOf(DOCUMENT);
  const [overview, markdown] = [overviewOf(outcome), markdownOf(outcome)];
  const result: PanelResult = { ...outcome, overview, markdown, outputPath };
  const groups = outcome.groups.map(({ heldBy, opposedBy, ...group }) => {
    return { ...group, held_by: heldBy, opposed_by: opposedBy };
  });
  const report = { answers, missing, comparer, comparison: summary, groups, caveats };
  return { result, outputPath, report: { summary: headlineOf(outcome), ...report } };
}
