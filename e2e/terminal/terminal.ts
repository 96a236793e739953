import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect } from '@jest/globals';
import { BIN, type Project } from '../../packages/cli/test/support/project.js';

const TMUX = execFileSync('sh', ['-c', 'command -v tmux'], { encoding: 'utf8' }).trim();
const PATIENCE_MS = 60_000;
const BETWEEN = '<between>';

const closers: (() => void)[] = [];
afterEach(() => closers.splice(0).forEach((close) => close()));

/** A shell in a terminal of 80 by 24, on a tmux server of its own. */
export function openTerminal(project: Project, more: Record<string, string> = {}) {
  const socket = path.join(project.tmp, `tmux-${closers.length}`);
  const env = { ...project.env, LANG: 'C.UTF-8', PS1: '$ ', ...more };
  const tmux = (...args: string[]): string =>
    execFileSync(TMUX, ['-u', '-f', '/dev/null', '-S', socket, ...args], { env, encoding: 'utf8' });
  const plenum = project.write(
    path.join(project.bin, 'plenum'),
    `#!/bin/sh\nexec node '${BIN}' "$@"\n`,
  );
  fs.chmodSync(plenum, 0o755);
  tmux('new-session', '-d', '-x', '80', '-y', '24', '-c', project.root, 'sh', '-i');
  closers.push(() => tmux('kill-server'));

  /** The screen, and what has scrolled off it. */
  const capture = (...flags: string[]): string =>
    tmux('capture-pane', '-p', '-S', '-', ...flags)
      .replace(/ +$/gm, '')
      .trimEnd();

  async function shows(pattern: RegExp): Promise<string> {
    const deadline = Date.now() + PATIENCE_MS;
    let screen = capture();
    for (; !pattern.test(screen) && Date.now() < deadline; screen = capture()) await sleep(100);
    if (process.env.SCREENS)
      fs.appendFileSync(process.env.SCREENS, `${'='.repeat(80)}\n${screen}\n`);
    expect(screen).toMatch(pattern);
    return screen;
  }

  function type(text: string): void {
    tmux('send-keys', '-l', text);
    tmux('send-keys', 'Enter');
  }

  return {
    shows,
    type,
    press: (...keys: string[]): void => void tmux('send-keys', ...keys),
    /** Types a command on a clean screen. Its exit code is shown after it. */
    async start(command: string): Promise<void> {
      while (!capture().endsWith('$')) await sleep(50);
      tmux('send-keys', '-R');
      tmux('clear-history');
      type(`${command}; echo "[$?]"`);
    },
    ends: (code: number) => shows(new RegExp(`\\[${code}\\]\\n\\$$`)),
    /** The lines that the terminal had to break at its edge, other than the typed command. */
    wrapped(): string[] {
      // One command takes both, so that the screen cannot change between them.
      const whole = ['capture-pane', '-p', '-S', '-'];
      const both = tmux(...whole, ';', 'display-message', '-p', BETWEEN, ';', ...whole, '-J');
      const [rows = [], lines = []] = both.split(BETWEEN).map((it) => it.split(/ *\n/));
      return lines.filter((line) => !rows.includes(line) && !line.includes('echo "[$?]"'));
    },
    hasColour: (): boolean => /\[(?:\d+;)*(?:[349][0-8]|10[0-7])[;m]/.test(capture('-e')),
    hasCursor: (): boolean => tmux('display-message', '-p', '#{cursor_flag}').trim() === '1',
  };
}
