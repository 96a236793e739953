import type { RunCompleted, RunEvent } from '@plenum/adapters/library';
import { columnsOf, shownPath, type Context } from '../shell/context.js';
import { fitRows, wrap } from './fit.js';
import { formatUsage } from './format.js';
import { estimateRow, formatCommands, formatSections } from './overview.js';

type RunPaused = Extract<RunEvent, { event: 'run_paused' }>;
export type Ending = RunCompleted | RunPaused;

const WAITING_FOR: Record<RunPaused['reason'], string> = {
  failed: 'an agent failed',
  budget: 'a budget is spent',
  escalation: 'your decision is needed',
  gate: 'your approval is needed',
  refused: 'a step was refused',
  outside: 'turns must be handed in',
};

/** The outcome, what it cost, where the files are and what to do next. */
export function showEnding(context: Context, event: Ending, wasAsked = false): void {
  const isPaused = event.event === 'run_paused';
  const overview = isPaused ? event.overview : undefined;
  const isQuestion = isPaused && (event.reason === 'gate' || event.reason === 'escalation');
  const columns = columnsOf(context);
  const paragraph = (text: string): void => context.print(`\n${text}`);
  if (typeof event.summary === 'string') paragraph(wrap(event.summary.trim(), columns));
  // If the user has just put this question off, its details are still on the screen.
  const isShown = isQuestion && wasAsked;
  if (isPaused && !isShown) {
    const sections = overview ? formatSections(context, overview, columns) : [];
    [...sections, wrap(event.message.trim(), columns)].forEach(paragraph);
  }

  const commands = overview && isQuestion ? formatCommands(overview, columns) : [];
  const next = commands.length === 0 && event.next;
  const output = isPaused ? null : event.output_path;
  const rows = [
    isPaused ? ['Paused:', WAITING_FOR[event.reason]] : ['Outcome:', event.status],
    ['Usage:', formatUsage(event.usage)],
    ...(overview ? [estimateRow(overview)] : []),
    ...(output === null ? [] : [['Result:', shownPath(context, output)]]),
    ...(event.run_dir === null ? [] : [['Record:', shownPath(context, event.run_dir)]]),
    ...(event.run_id === undefined ? [] : [['Run:', event.run_id]]),
    ...(typeof next === 'string' ? [['Next:', next]] : []),
  ];
  [fitRows(rows, columns), ...commands].forEach(paragraph);
}
