import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { stage } from './support/stage.js';

const [ENTER, DOWN] = ['\r', '\u001b[B'];
const run = (slug: string) =>
  `stty cols 80; NO_COLOR=1 plenum run "Add retries" --slug ${slug} --no-ping --max-calls 1`;

test('a first idea at a terminal asks once, and a quiet record leaves the checkout alone', async () => {
  const at = stage();
  const head = at.git('rev-parse', 'HEAD');
  const first = await at.sh(run('one'), 3, [
    ['commits go', ENTER],
    ['Who deliberates', ENTER],
    ['Model of claude', ENTER],
    ['Effort of claude', DOWN + ENTER],
    ['Model of codex', DOWN + ENTER],
    ['Effort of codex', ENTER],
  ]);
  expect(first.stdout).toContain('Running parley with claude (claude_default_xhigh)');
  expect(at.git('show', 'idea/one:parley-deck/ideas/one/_receipts.jsonl')).toContain('"xhigh"');

  fs.symlinkSync(path.join(at.bin, 'claude'), path.join(at.bin, 'gemini'));
  const second = await at.sh(run('two'), 3, [['gemini is available', ENTER]]);
  expect(second.stdout).toContain('claude (claude_default_xhigh)');
  expect([at.git('status', '--porcelain'), at.git('rev-parse', 'HEAD')]).toEqual(['', head]);
  expect(fs.existsSync(path.join(at.root, 'parley-deck'))).toBe(false);

  await at.sh('plenum init');
  expect(at.read('parley-deck/agents.toml')).toMatch(/effort = "xhigh"[^]*record = "branch"/);
});
