import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { BIN, scratchProject } from '../../packages/cli/test/support/project.js';

const SHELLS = {
  bash: ['bash --norc --noprofile', 'source <(plenum completion bash)'],
  zsh: ['zsh -f', 'autoload -U compinit; compinit -u; source <(plenum completion zsh)'],
  fish: ['fish --no-config', 'set fish_autosuggestion_enabled 0; plenum completion fish | source'],
};

/** What is typed before Tab, and what the line then is. */
const COMPLETIONS = [
  ['plenum cou', 'plenum council'],
  ['plenum run --strict', 'plenum run --strict-gate'],
  ['plenum run --track del', 'plenum run --track deliberation'],
  ['plenum --yes roster mig', 'plenum --yes roster migrate'],
  ['plenum approve ret', 'plenum approve retry-policy'],
  ['plenum list --only dec', 'plenum list --only decide'],
  ['plenum panel --from ret', 'plenum panel --from retry-policy'],
  ['plenum decide --options opt', 'plenum decide --options options.md'],
];

test.each(Object.entries(SHELLS))('%s completes', async (_, [shell = '', setUp = '']) => {
  const project = scratchProject({
    files: {
      'options.md': 'A or B?',
      'parley-deck/ideas/retry-policy/00-prompt.md': 'Retry.',
      'parley-deck/ideas/ret$(touch ran)/00-prompt.md': 'A name that a shell would run.',
    },
  });
  project.program('plenum', `require(${JSON.stringify(BIN)})`);
  // The system's programs, without whatever else is on this process's PATH.
  const env = { ...project.env, PATH: `${project.bin}:/usr/bin:/bin`, LANG: 'C.UTF-8' };
  const socket = path.join(project.tmp, 'tmux');
  const tmux = (...args: string[]): string =>
    execFileSync('tmux', ['-S', socket, ...args], { cwd: project.root, env, encoding: 'utf8' });
  async function shows(text: string): Promise<void> {
    const screen = () => tmux('capture-pane', '-p');
    for (let tries = 0; tries < 600 && !screen().includes(text); tries++) await sleep(50);
    expect(screen()).toContain(text);
  }

  tmux('new-session', '-d', '-x', '200', '-y', '24', shell);
  try {
    tmux('send-keys', `${setUp}; printf 'is %s\\n' ready`, 'Enter');
    await shows('is ready');
    for (const [typed = '', completed = ''] of COMPLETIONS) {
      tmux('send-keys', 'C-u', typed, 'Tab');
      tmux('send-keys', '-l', '#');
      await shows(`${completed} #`);
    }
  } finally {
    tmux('kill-server');
  }
  expect(fs.existsSync(path.join(project.root, 'ran'))).toBe(false);
});
