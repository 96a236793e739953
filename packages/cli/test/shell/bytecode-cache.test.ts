import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { BIN, scratchProject } from '../support/project.js';

test('keeps a bounded amount of bytecode beside the bundle, replaces a damaged cache, and runs no stale one', () => {
  const { home } = scratchProject({ git: false });
  const [bin, main] = ['bin.js', 'cli/main.js'].map((name) => {
    fs.cpSync(path.join(path.dirname(BIN), name), path.join(home, name));
    return path.join(home, name);
  }) as [string, string];
  const help = () => execFileSync(process.execPath, [bin, 'help'], { env: {}, encoding: 'utf8' });

  expect(help()).toContain('really deliberate');
  const caches = fs.readdirSync(path.dirname(main)).filter((name) => name.endsWith('.cache'));
  expect(caches).toHaveLength(1);

  const cache = path.join(path.dirname(main), caches[0]!);
  fs.truncateSync(cache, 1000);
  expect(help()).toContain('really deliberate');
  expect(fs.statSync(cache).size).toBeGreaterThan(1000);

  // The length stays the same, and that is all that V8 compares.
  fs.writeFileSync(main, fs.readFileSync(main, 'utf8').replaceAll('really', 'REALLY'));
  for (let old = 0; old < 20; old++) fs.writeFileSync(`${main}.old-${old}.cache`, '');
  expect(help()).toContain('REALLY deliberate');
  const kept = fs.readdirSync(path.dirname(main)).filter((name) => name.endsWith('.cache'));
  expect([kept.length, kept.some((name) => name.includes('.help.'))]).toEqual([12, true]);
});
