import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { readText } from '../../src/system/confined.js';
import { currentBranch } from '../../src/system/git-repository.js';
import { Git } from '../../src/system/git.js';
import { scratchFolder, SYSTEM_ENV } from './support.js';

test.each([
  ['UTF-8', Buffer.from('é'), 'é'],
  ['UTF-8 with a byte order mark', Buffer.from('\uFEFFé'), 'é'],
  ['UTF-8 with a replacement character', Buffer.from('\uFFFD'), '\uFFFD'],
  ['UTF-16', Buffer.from('\uFEFFé', 'utf16le'), 'é'],
  ['Latin-1', Buffer.from('é', 'latin1'), undefined],
  ['UTF-8 with a NUL', Buffer.from('a\0'), undefined],
])('reads or refuses a file in %s', (_name, bytes, text) => {
  const file = path.join(scratchFolder(), 'file');
  writeFileSync(file, bytes);
  expect(readText(file, 100)).toMatchObject(text ? { text } : { status: 'refused' });
});

test('names the current branch as git does', async () => {
  const cwd = scratchFolder();
  const after = (command: string) => {
    const args = ['-c', 'user.name=A', '-c', 'user.email=a@b.invalid', ...command.split(' ')];
    execFileSync('git', args, { cwd, env: SYSTEM_ENV, stdio: 'ignore' });
    return currentBranch(new Git(cwd, SYSTEM_ENV));
  };
  expect(await after('init --initial-branch=a/b')).toBe('a/b');
  expect(await after('commit --allow-empty -m One')).toBe('a/b');
  await after('symbolic-ref refs/heads/alias refs/heads/a/b');
  expect(await after('symbolic-ref HEAD refs/heads/alias')).toBe('a/b');
  expect(await after('checkout --detach')).toBeUndefined();
});
