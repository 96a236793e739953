import { styleText } from 'node:util';
import type { Usage } from '@plenum/adapters';
import { totalUsage, type LiveEvent, type TimedRunEvent } from '@plenum/adapters/library';
import { oneLine } from '@plenum/core/text';
import { noteColumnsOf, type Context } from '../shell/context.js';
import { createBoard } from './board.js';
import { cut, wrap } from './fit.js';
import { formatDuration, formatPhase, formatUsage } from './format.js';
import { printable } from './printable.js';
import { eventDescriber, showWords, turnLabel, type Progress } from './progress.js';

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 120;
/** After this long, a row says how old its action is. */
const STALE_MS = 30_000;
const LONGEST_LINE = 500;

interface Working {
  label: string;
  since: number;
  /** Its last tool call or line of text. */
  action?: { text: string; at: number };
  /** The line that it is writing. */
  line: string;
}

type Style = 'bold' | 'dim' | 'green' | 'red' | 'yellow' | 'cyan';

/** What has happened scrolls up. Below it stay the turns under way, the phase and the usage. */
export function liveProgress(context: Context): Progress {
  const board = createBoard(context.stderr);
  const describe = eventDescriber(context);
  const working = new Map<string, Working>();
  const calls: { usage?: Usage }[] = [];
  const begun = Date.now();
  let phase = 'starting';
  // Whoever hands turns in may sit at this terminal, and must not read the others' first.
  let isSealed = false;
  let deferred: TimedRunEvent[] | undefined;

  const paint = (style: Style, text: string): string =>
    context.env.NO_COLOR ? text : styleText(style, text, { validateStream: false });

  const draw = (): void => {
    if (deferred) return;
    const now = Date.now();
    const spinner = paint('cyan', SPINNER.charAt(Math.floor(now / FRAME_MS) % SPINNER.length));
    // A row that filled the last column would wrap in some terminals, and could not be erased.
    const columns = noteColumnsOf(context) - 1;
    const turns = [...working.values()].map((turn) => {
      const row = cut(`${turn.label} ${activityOf(turn, now)}`, columns - 4);
      const { length } = turn.label;
      return `  ${spinner} ${row.slice(0, length)}${paint('dim', row.slice(length))}`;
    });
    const state = context.signal.aborted ? 'stopping' : phase;
    const summary = [state, formatDuration(now - begun), formatUsage(totalUsage(calls))];
    board.draw([...turns, paint('dim', cut(summary.join(' · '), columns))]);
  };
  const timer = setInterval(draw, FRAME_MS).unref();

  const decorated = (event: TimedRunEvent, line: string): string => {
    const columns = noteColumnsOf(context);
    const marked = (isGood: boolean): string =>
      `  ${isGood ? paint('green', '✔') : paint('red', '✖')} ${wrap(line.trimStart(), columns, '    ').trimStart()}`;
    if (event.event === 'turn_completed') return marked(true);
    if (event.event === 'turn_failed') return marked(false);
    if (event.event === 'checks_completed') return marked(event.passed || Boolean(event.title));
    return paint(event.event === 'warning' ? 'yellow' : 'bold', wrap(line, columns));
  };

  const show = (event: TimedRunEvent): void => {
    if (deferred) return void deferred.push(event);
    const line = describe(event);
    if (event.event === 'run_started') isSealed = event.outside !== undefined;
    if (event.event === 'phase_changed') phase = oneLine(printable(formatPhase(event)));
    if (event.event === 'turn_completed' || event.event === 'turn_failed') {
      working.delete(event.turn);
      calls.push({ usage: event.usage });
    }
    board.clear();
    if (event.event === 'turn_started') {
      working.set(event.turn, {
        label: oneLine(printable(turnLabel(event))),
        since: Date.now(),
        line: '',
      });
    } else if (line !== undefined) {
      context.stderr.write(`${decorated(event, printable(line))}\n`);
    }
    showWords(context, event);
    draw();
  };

  return {
    show,
    onLive(event) {
      const turn = event.event === 'live_dropped' ? undefined : working.get(event.turn);
      if (turn && !isSealed) noteAction(turn, event);
    },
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

function noteAction(turn: Working, event: LiveEvent): void {
  let lines: string[] = [];
  // A progress bar starts its line again with a carriage return.
  if (event.event === 'turn_text') lines = (turn.line + event.text).split(/[\r\n]/);
  if (event.event === 'turn_tool') lines = [`${event.tool} ${event.detail}`, ''];
  turn.line = (lines.at(-1) ?? '').slice(0, LONGEST_LINE);
  const shown = (line = ''): string => oneLine(printable(line.slice(0, LONGEST_LINE)));
  const text = shown(lines.findLast((line) => shown(line) !== ''));
  if (text !== '') turn.action = { text, at: Date.now() };
}

function activityOf({ since, action }: Working, now: number): string {
  const time = formatDuration(now - since);
  if (!action) return time;
  const age = now - action.at < STALE_MS ? '' : `${formatDuration(now - action.at)} ago: `;
  return `${time} · ${age}${action.text}`;
}
