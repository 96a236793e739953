import type { Host } from '../shell/context.js';

const ERASE_DOWN = '\r\x1b[J';

/**
 * Redraws rows in place. None may be wider than the terminal. The cursor rests on an empty row
 * above them, so that pressing Enter leaves only a blank line behind.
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
