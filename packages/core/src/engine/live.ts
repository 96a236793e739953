import { scrubSecrets, SHORTEST_SECRET } from '../documents/secrets.js';
import { streamScrubber } from '../documents/stream-scrubber.js';
import { oneLine } from '../documents/text.js';
import { timeOf } from './clock.js';
import type { LiveEvent, LiveListener, TurnName } from './events.js';
import { isObject } from './json.js';
import type { LiveOutput } from './launcher.js';
import type { Run } from './run.js';

/** The most characters that may be queued for a listener. Each event counts `EVENT_SIZE` extra. */
const MOST_WAITING = 1024 * 1024;
const EVENT_SIZE = 256;
const LONGEST_DETAIL = 200;

/** One queue for each listener, however many turns and runs share it. */
const queues = new WeakMap<LiveListener, (event: LiveEvent) => void>();

/** Opens the live output of one attempt, if anyone listens. After `close` it sends nothing. */
export function openLive(run: Run, turn: TurnName): (LiveOutput & { close(): void }) | undefined {
  const { onLive } = run;
  if (!onLive) return undefined;
  const send = queues.get(onLive) ?? queueFor(onLive);
  queues.set(onLive, send);

  const secrets = [...(run.secrets ?? [])];
  const words = streamScrubber(secrets, (text) =>
    send({ event: 'turn_text', ...turn, text, at: timeOf(run) }),
  );
  // Scrub before shortening, or the cut could leave half a secret that no longer matches.
  const brief = (text: string): string => {
    const line = oneLine(scrubSecrets(text, secrets));
    return line.length > LONGEST_DETAIL ? `${line.slice(0, LONGEST_DETAIL)}…` : line;
  };
  let isOpen = true;
  return {
    text(text) {
      if (isOpen) words.write(text);
    },
    tool(name, detail = '') {
      if (!isOpen) return;
      words.flush();
      send({
        event: 'turn_tool',
        ...turn,
        tool: brief(name),
        detail: brief(detail),
        at: timeOf(run),
      });
    },
    hide(more) {
      secrets.push(...more.filter(({ length }) => length >= SHORTEST_SECRET));
      secrets.sort((a, b) => b.length - a.length);
    },
    close() {
      isOpen = false;
      words.flush();
    },
  };
}

/** Calls the listener with one event at a time. No turn waits for it, or fails with it. */
function queueFor(listener: LiveListener): (event: LiveEvent) => void {
  const waiting: LiveEvent[] = [];
  let size = 0;
  let isBusy = false;

  async function deliver(): Promise<void> {
    isBusy = true;
    for (let event = waiting.shift(); event; event = waiting.shift()) {
      size -= sizeOf(event);
      try {
        const handling = listener(event);
        if (isObject(handling) && 'then' in handling) await Promise.resolve(handling);
      } catch {
        // A broken listener must not fail the turn. The accepted reply still has the whole text.
      }
    }
    isBusy = false;
  }

  return (event) => {
    const last = waiting.at(-1);
    const fits = !isBusy || size + sizeOf(event) <= MOST_WAITING;
    if (!fits && last?.event === 'live_dropped') {
      last.count++;
      return;
    }
    const queued: LiveEvent = fits ? event : { event: 'live_dropped', count: 1, at: event.at };
    waiting.push(queued);
    size += sizeOf(queued);
    if (!isBusy) void deliver();
  };
}

function sizeOf(event: LiveEvent): number {
  return EVENT_SIZE + (event.event === 'turn_text' ? event.text.length : 0);
}
