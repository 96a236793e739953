import { expect, test } from '@jest/globals';
import { COMMANDS } from './cases/commands.js';
import { ELSEWHERE, scriptsExist } from './cases/elsewhere.js';
import { FILES } from './cases/files.js';
import { OUTPUTS } from './cases/outputs.js';
import { RECIPES } from './cases/recipes.js';
import { REPRODUCING } from './cases/reproducing.js';
import { SNIPPETS } from './cases/snippets.js';
import { PAGES } from './support/pages.js';

const CASES = {
  ...COMMANDS,
  ...SNIPPETS,
  ...FILES,
  ...OUTPUTS,
  ...RECIPES,
  ...REPRODUCING,
  ...ELSEWHERE,
};
const BLOCKS = PAGES.flatMap(({ blocks }) => blocks);

for (const block of BLOCKS) {
  const isRun = block.id in CASES && !(block.id in ELSEWHERE);
  test(isRun ? block.id : `${block.id} (not run here)`, async () => {
    const prove = CASES[block.id] ?? scriptsExist(block);
    if (!prove) throw new Error(`No test covers '${block.id}'. Add it in e2e/manual/cases.`);
    await prove(block);
  });
}

test('every case has its block', () => {
  expect(Object.keys(CASES).filter((id) => !BLOCKS.some((block) => block.id === id))).toEqual([]);
});
