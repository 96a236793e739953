import fs from 'node:fs/promises';
import type { Turn } from '@plenum/adapters';
import { ARTIFACTS, type Data } from './parley-artifacts.js';
import { FILES, FIXED, IMPLEMENTED } from './parley-project.js';
import type { Scenario } from './scenario.js';

export const scenario: Scenario = {
  intro:
    'Three agents add retries to a small HTTP client. One blocks the first consensus. A reviewer then finds\n' +
    'a real bug, and the first fix leaves its test red, so the checks send it back until it is green.',
  files: FILES,
  agents: ['scripted-a', 'scripted-b', 'scripted-c'],
  args: [
    'run',
    'Add retry with backoff to the HTTP client',
    '--slug',
    'retry-policy',
    '--drafter',
    'scripted-a',
    '--checks',
    'node --test',
    '--yes',
  ],
  tryIt: 'plenum run "Add retry with backoff to the HTTP client" --checks "npm test" --yes',

  async play(turn: Turn, prompt: string) {
    const write = ARTIFACTS[turn.kind];
    if (!write) throw new Error(`The script has no ${turn.kind} turn.`);
    const checksFailed = prompt.includes('# The checks that failed');
    const code = { implement: IMPLEMENTED, 'fix-up': FIXED(checksFailed) }[turn.kind] ?? {};
    for (const [file, text] of Object.entries(code)) await fs.writeFile(file, text);

    const existing = await fs.readFile(turn.output ?? '', 'utf8').catch(() => '');
    const text = await write({ ...turn, ...(turn.data as unknown as Data), existing });
    return turn.kind.endsWith('signoff') || turn.kind === 'fix-up' ? `${existing}\n${text}` : text;
  },
};
