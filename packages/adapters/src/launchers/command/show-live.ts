import { LIMITS, type LaunchRequest, type LiveOutput } from '@plenum/core';
import { parseJson } from '../../system/files.js';
import { textAt } from '../presets/json-output.js';
import type { Dialect } from '../presets/preset.js';

/** A longer line is logged, and not shown. */
const LONGEST_LINE = LIMITS.replyBytes;

/** Shows what a program prints as it prints it, and passes that on to the log. */
export function showLive(
  watcher: LiveOutput,
  log: LaunchRequest['onOutput'],
  { read, show, partial }: Dialect,
) {
  let hasShownText = false;
  const live: LiveOutput = {
    ...watcher,
    text(text) {
      hasShownText = true;
      watcher.text(text);
    },
  };
  const showLine = show?.(live);
  let unfinished = '';

  function takeLine(line: string): void {
    const event = line.startsWith('{') ? parseJson(line) : undefined;
    showLine?.(event);
    // Partial messages are not logged: a secret split between two would escape the scrubbing.
    if (!partial || textAt(event, 'type') !== partial.type) log?.('stdout', line);
  }

  const onOutput: LaunchRequest['onOutput'] = (stream, text) => {
    if (stream === 'stdout' && !read) live.text(text);
    if (stream !== 'stdout' || !showLine) return log?.(stream, text);
    for (const piece of text.split(/(?<=\n)/)) {
      unfinished += piece;
      if (!piece.endsWith('\n') && unfinished.length <= LONGEST_LINE) continue;
      takeLine(unfinished);
      unfinished = '';
    }
  };

  return {
    onOutput,
    /** Shows the reply now, if no text was shown while the program ran. */
    end(reply = ''): void {
      takeLine(unfinished);
      if (!hasShownText) live.text(reply);
    },
  };
}
