// The blocks that show output, held to what the command prints.
import { expect } from '@jest/globals';
import { expectExcerpt, transcriptOf } from '../support/excerpt.js';
import { stage } from '../support/stage.js';
import type { Case } from '../support/typed.js';

/** A finding has another id in every run. */
const withoutIds = (text: string) => text.replace(/^ {2}f[0-9a-f]{6}:/gm, '  ID:');

const prints =
  (exit = 0): Case =>
  async ({ text }) => {
    const { command, shown } = transcriptOf(text);
    const { stdout } = await stage().sh(command, exit);
    expectExcerpt(withoutIds(stdout), withoutIds(shown));
  };

export const OUTPUTS: Record<string, Case> = {
  'README.md#plenum console': prints(),
  'README.md#plenum console 2': prints(),
  'README.md#plenum console 3': prints(),
  'docs/review.md#review console': prints(),
  'docs/panel.md#panel console': prints(),
  'docs/council.md#the-delphi-council console': prints(),
  'docs/decide.md#decide console': prints(),
  'docs/costs.md#costs-and-budgets console': prints(3),

  'docs/reliability.md#reliability-and-security text': async ({ text }) => {
    const at = stage();
    await at.sh('plenum council "Tabs or spaces?" --max-calls 3', 3);
    expectExcerpt((await at.sh('plenum resume')).stdout, text);
  },

  'docs/verify.md#verifying-an-idea text': async ({ text }) => {
    const at = stage();
    await at.sh('plenum run "Retry" --slug retry-policy --track fast --until final');
    expect((await at.sh('plenum verify')).stdout).toContain('retry-policy: verified (final)');
    const file = 'parley-deck/ideas/retry-policy/round-01/codex.md';
    at.write(file, `${at.read(file)}\nAn afterthought.\n`);
    expectExcerpt((await at.sh('plenum verify', 1)).stdout, text);
  },
};
