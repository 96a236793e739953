import { expect } from '@jest/globals';
import { linesOf, type Block } from './pages.js';
import { stage, type Dialogue, type Stage } from './stage.js';

/** Proves one block of the manual. */
export type Case = (block: Block) => void | Promise<void>;

interface Typing {
  exits?: number;
  /** Values for the line's placeholders, such as `RUN`. */
  fill?: Record<string, string>;
  dialogue?: Dialogue;
}

/** Runs the one line of the block that has these words. */
type Type = (words: string | RegExp, how?: Typing) => ReturnType<Stage['sh']>;

/** A case for a shell block. It fails unless every line is run, and exits as its comment says. */
export function typed(
  play: (type: Type, at: Stage) => Promise<void>,
  setting?: Parameters<typeof stage>[0],
): Case {
  return async (block) => {
    const at = stage(setting);
    const exitsOf = new Map(linesOf(block).map((line) => [line, [] as number[]]));
    let exported = '';
    await play(async (words, { exits = 0, fill = {}, dialogue } = {}) => {
      const matches = (line: string) =>
        typeof words === 'string' ? commandOf(line).includes(words) : words.test(commandOf(line));
      const [line, ...others] = [...exitsOf.keys()].filter(matches);
      if (!line || others.length > 0) throw new Error(`${words} must pick one line of the block.`);
      const command = filled(commandOf(line), fill);
      const ran = await at.sh(exported + command, exits, dialogue);
      if (command.startsWith('export ')) exported += `${command}\n`;
      exitsOf.get(line)?.push(exits);
      return ran;
    }, at);

    for (const [line, exits] of exitsOf) {
      if (exits.length === 0) throw new Error(`No test runs this line: ${line}`);
      const comment = line.slice(commandOf(line).length);
      for (const [, code] of comment.matchAll(/exits (\d+)/g))
        expect(exits).toContain(Number(code));
      for (const [, file] of comment.matchAll(/writes (\S+\.\w+)/g))
        expect(at.read(file)).not.toBe('');
    }
  };
}

export const commandOf = (line: string): string => line.replace(/\s+# .*$/, '');

/** Replaces each placeholder, which must be there. */
export function filled(text: string, values: Record<string, string>): string {
  return Object.entries(values).reduce((result, [placeholder, value]) => {
    expect(result).toContain(placeholder);
    return result.replaceAll(placeholder, value);
  }, text);
}
