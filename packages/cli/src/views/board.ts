import type { Host } from '../shell/context.js';

const ERASE_DOWN = '\r\x1b[J';

/**
 * Rows that are drawn again and again, none wider than the terminal. The cursor waits on an empty
 * row above them: an Enter that the terminal echoes then leaves that row behind, and no stale one.
 */
export function createBoard(terminal: Host['stderr']) {
  let isShown = false;
  return {
    draw(rows: readonly string[]): void {
      const shown = rows.slice(-Math.max((terminal.rows || Infinity) - 1, 1));
      terminal.write(`${ERASE_DOWN}\n${shown.join('\n')}\r\x1b[${shown.length}A`);
      isShown = true;
    },
    clear(): void {
      if (isShown) terminal.write(ERASE_DOWN);
      isShown = false;
    },
  };
}
