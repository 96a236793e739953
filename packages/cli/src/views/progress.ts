import type { LiveListener, TimedRunEvent } from '@plenum/adapters/library';
import { oneLine } from '@plenum/core/text';
import { columnsOf, noteColumnsOf, shownPath, type Context } from '../shell/context.js';
import { wrap } from './fit.js';
import { formatDuration, formatPhase, listAgents } from './format.js';

/** Shows a run's events as they come. */
export interface Progress {
  show(event: TimedRunEvent): void;
  /** Present where what the agents are doing can be shown. Without it they do not stream. */
  onLive?: LiveListener;
  /** Gives the terminal to a prompt for a while. */
  aside<TResult>(prompt: () => Promise<TResult>): Promise<TResult>;
  stop(): void;
}

/** A line for each event, for a pipe or a log. */
export function plainProgress(context: Context): Progress {
  const describe = eventDescriber(context);
  return {
    show(event) {
      const line = describe(event);
      if (line !== undefined) context.note(line);
      showWords(context, event);
    },
    aside: (prompt) => prompt(),
    stop: () => undefined,
  };
}

/** What agents have said. A reply is quoted, so that no line of it can pose as progress. */
export function showWords(context: Context, event: TimedRunEvent): void {
  if (event.event === 'round_completed')
    context.print(`\n${wrap(event.summary.trim(), columnsOf(context))}\n`);
  if (event.event === 'turn_completed' && event.text)
    context.note(`\n${wrap(event.text, noteColumnsOf(context), '  │ ')}\n`);
}

/** Puts events into words. It remembers when each turn began. */
export function eventDescriber(context: Context): (event: TimedRunEvent) => string | undefined {
  const starts = new Map<string, number>();
  const took = ({ turn, at }: { turn: string; at: string }): string =>
    formatDuration(Date.parse(at) - (starts.get(turn) ?? Date.parse(at)));

  return (event) => {
    switch (event.event) {
      case 'run_started': {
        const name = event.run_id ?? (event.run_dir && shownPath(context, event.run_dir));
        const where = name ? ` (${name})` : '';
        return `Running ${event.protocol} with ${listAgents(event.agents, event.display_names)}${where}`;
      }
      case 'phase_changed':
        return `Phase: ${formatPhase(event)}`;
      case 'turn_started':
        starts.set(event.turn, Date.parse(event.at));
        return `  ${turnLabel(event)} started`;
      case 'turn_completed':
        return `  ${turnLabel(event)} done in ${took(event)}`;
      case 'turn_failed':
        return `  ${turnLabel(event)} failed after ${took(event)}: ${oneLine(event.message)} (${event.code})`;
      case 'checks_completed': {
        // A protocol that names its checks may want them to fail, as a review does.
        if (event.title) return `  ${event.title} has run`;
        const result = event.passed ? 'passed' : `failed: ${event.failed.join(', ')}`;
        return `  Checks on ${event.commit.slice(0, 7)} ${result}`;
      }
      case 'warning':
        return `Warning: ${event.message}`;
      default:
        return undefined;
    }
  };
}

export function turnLabel(turn: {
  agent: string;
  role?: string;
  kind: string;
  attempt: number;
}): string {
  const who = turn.role === undefined ? turn.agent : `${turn.role} (${turn.agent})`;
  return `${who}: ${turn.kind}${turn.attempt > 1 ? ` (attempt ${turn.attempt})` : ''}`;
}
