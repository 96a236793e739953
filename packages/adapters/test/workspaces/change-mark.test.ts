import { readdirSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, it, jest } from '@jest/globals';
import { decodeNames } from '../../src/system/file-names.js';
import { ChangeMark } from '../../src/workspaces/change-mark.js';
import { scratchFolder } from '../support/repository.js';

afterEach(() => void jest.restoreAllMocks());

const ODD = ['-delete/', '!/', '(/', 'a./', 'a./b/', 'two\nlines/', 'é */'];

async function markedFolder(folders: string[]) {
  const copy = scratchFolder(Object.fromEntries(folders.map((it) => [`${it}file`, 'old'])));
  // What was written just before the mark counts as changed.
  await sleep(50);
  const mark = new ChangeMark(copy.root);
  const marks = () => readdirSync(join(copy.root, '..')).filter((it) => it.includes('.mark-'));
  const file = join(copy.root, '..', marks().join());
  return { copy, file, marks, quiet: async (more = folders) => [...(await mark.quietAmong(more))] };
}

it.each(['', ...ODD])('vouches for every folder but %j, whose file was edited', async (edited) => {
  const folders = ['', ...ODD];
  const { copy, quiet, marks } = await markedFolder(folders);
  copy.write({ [`${edited}file`]: 'new' });
  expect(await quiet()).toEqual(folders.filter((it) => it !== edited));
  expect(marks()).toEqual([]);
});

it.each([
  ['is gone', 'gone/'],
  ['has a name that is not UTF-8', decodeNames(Buffer.from('\xff/', 'latin1'))],
  ['has too long a name for an argument', 'n/'.repeat(1_000_000)],
])('vouches for nothing when `find` fails on a folder that %s', async (_why, folder) => {
  const { quiet } = await markedFolder(['a/']);
  expect(await quiet(['a/', folder])).toEqual([]);
});

it('vouches for nothing when `find` cannot start', async () => {
  const { copy, quiet } = await markedFolder(['a/']);
  rmSync(copy.root, { recursive: true });
  expect(await quiet()).toEqual([]);
});

it('vouches for nothing once its file is removed', async () => {
  const { file, quiet } = await markedFolder(['a/']);
  rmSync(file);
  expect(await quiet()).toEqual([]);
});

it('vouches for nothing once its file has a later time', async () => {
  const { copy, file, quiet } = await markedFolder(['a/']);
  copy.write({ 'a/file': 'new' });
  await sleep(50);
  const afterEdit = new Date();
  await sleep(50);
  utimesSync(file, afterEdit, afterEdit);
  expect(await quiet()).toEqual([]);
});

it('vouches for nothing once the clock was set back', async () => {
  const { quiet } = await markedFolder(['a/']);
  jest.spyOn(Date, 'now').mockReturnValue(Date.now() - 60_000);
  expect(await quiet()).toEqual([]);
});
