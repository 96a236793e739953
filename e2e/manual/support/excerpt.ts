import { expect } from '@jest/globals';

/** The output has these whole lines, in this order. A line `…` stands for any lines left out. */
export function expectExcerpt(output: string, excerpt: string): void {
  let rest = `\n${output}\n`;
  for (const piece of excerpt.trimEnd().split('\n…\n')) {
    expect(rest).toContain(`\n${piece}\n`);
    rest = rest.slice(rest.indexOf(`\n${piece}\n`) + piece.length + 1);
  }
}

/** Splits a `console` block into the command on its first line and the output below. */
export function transcriptOf(text: string): { command: string; shown: string } {
  const [, command, shown] = /^\$ (.+)\n([^]+)$/.exec(text) ?? [];
  if (!command || !shown) throw new Error(`This is no "$ COMMAND" with its output:\n${text}`);
  return { command, shown };
}
