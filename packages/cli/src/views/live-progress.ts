import { styleText } from 'node:util';
import type { Usage } from '@plenum/adapters';
import { totalUsage, type TimedRunEvent } from '@plenum/adapters/library';
import { oneLine } from '@plenum/core/text';
import { createLogUpdate } from 'log-update';
import type { Context } from '../shell/context.js';
import { formatDuration, formatPhase, formatUsage } from './format.js';
import { printable } from './printable.js';
import { eventDescriber, showWords, turnLabel, type Progress } from './progress.js';

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 120;

type Style = 'bold' | 'dim' | 'green' | 'red' | 'yellow' | 'cyan';

/** What has happened scrolls up. Below it stay the turns under way, the phase and the usage. */
export function liveProgress(context: Context): Progress {
  const board = createLogUpdate(context.stderr, { showCursor: true });
  const describe = eventDescriber(context);
  const working = new Map<string, { label: string; since: number }>();
  const calls: { usage?: Usage }[] = [];
  const begun = Date.now();
  let phase = 'starting';
  let deferred: TimedRunEvent[] | undefined;

  const paint = (style: Style, text: string): string =>
    context.env.NO_COLOR ? text : styleText(style, text, { validateStream: false });

  const draw = (): void => {
    if (deferred) return;
    const now = Date.now();
    const spinner = paint('cyan', SPINNER.charAt(Math.floor(now / FRAME_MS) % SPINNER.length));
    const turns = [...working.values()].map(
      ({ label, since }) => `  ${spinner} ${label} ${paint('dim', formatDuration(now - since))}`,
    );
    const state = context.signal.aborted ? 'stopping' : phase;
    const summary = [state, formatDuration(now - begun), formatUsage(totalUsage(calls))];
    board([...turns, paint('dim', summary.join(' · '))].join('\n'));
  };
  const timer = setInterval(draw, FRAME_MS).unref();

  const decorated = (event: TimedRunEvent, line: string): string => {
    const marked = (isGood: boolean): string =>
      `  ${isGood ? paint('green', '✔') : paint('red', '✖')} ${line.trimStart()}`;
    if (event.event === 'turn_completed') return marked(true);
    if (event.event === 'turn_failed') return marked(false);
    if (event.event === 'checks_completed') return marked(event.passed || Boolean(event.title));
    return paint(event.event === 'warning' ? 'yellow' : 'bold', line);
  };

  const show = (event: TimedRunEvent): void => {
    if (deferred) return void deferred.push(event);
    const line = describe(event);
    if (event.event === 'phase_changed') phase = oneLine(printable(formatPhase(event)));
    if (event.event === 'turn_completed' || event.event === 'turn_failed') {
      working.delete(event.turn);
      calls.push({ usage: event.usage });
    }
    board.clear();
    if (event.event === 'turn_started') {
      working.set(event.turn, { label: printable(turnLabel(event)), since: Date.now() });
    } else if (line !== undefined) {
      context.stderr.write(`${decorated(event, printable(line))}\n`);
    }
    showWords(context, event);
    draw();
  };

  return {
    show,
    async aside(prompt) {
      board.clear();
      const missed: TimedRunEvent[] = (deferred = []);
      try {
        return await prompt();
      } finally {
        deferred = undefined;
        missed.forEach(show);
      }
    },
    stop() {
      clearInterval(timer);
      board.clear();
    },
  };
}
