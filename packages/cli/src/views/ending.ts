import type { RunCompleted, RunEvent } from '@plenum/adapters/library';
import { shownPath, type Context } from '../shell/context.js';
import { formatTable, formatUsage } from './format.js';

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
export function showEnding(context: Context, event: Ending): void {
  const isPaused = event.event === 'run_paused';
  for (const words of [event.summary, isPaused && event.message]) {
    if (typeof words === 'string') context.print(`\n${words.trim()}`);
  }

  const output = isPaused ? null : event.output_path;
  const rows = [
    isPaused ? ['Paused:', WAITING_FOR[event.reason]] : ['Outcome:', event.status],
    ['Usage:', formatUsage(event.usage)],
    ...(output === null ? [] : [['Result:', shownPath(context, output)]]),
    ...(event.run_dir === null ? [] : [['Record:', shownPath(context, event.run_dir)]]),
    ...(event.run_id === undefined ? [] : [['Run:', event.run_id]]),
    ...(typeof event.next === 'string' ? [['Next:', event.next]] : []),
  ];
  context.print(`\n${formatTable(rows)}`);
}
