import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import type { Fact } from '@plenum/core';
import { fileJournal } from '../../src/stores/file-journal.js';
import { emptyDir } from './scratch-dir.js';

const fact = (task: string): Fact => ({
  type: 'user.directed',
  task,
  at: '2026-01-01',
  text: 'é\n\u2028',
});
const line = (task: string, version = 1): string => JSON.stringify({ version, ...fact(task) });

function journalOf(content: string) {
  const dir = emptyDir();
  const file = path.join(dir, 'journal.jsonl');
  fs.writeFileSync(file, content);
  return { dir, file, journal: fileJournal(dir) };
}

test('reading a run that does not exist creates nothing', async () => {
  const dir = path.join(emptyDir(), 'run');
  const journal = fileJournal(dir);
  expect([await journal.read(), await journal.offers(), await journal.readManifest()]).toEqual([
    [],
    [],
    undefined,
  ]);
  expect(fs.existsSync(dir)).toBe(false);
});

test('another process reads back facts, manifest and texts', async () => {
  const dir = path.join(emptyDir(), 'new/run');
  const manifest = {
    version: 1,
    protocol: 'p',
    createdAt: 'now',
    inputHash: 'h',
    input: { a: [1] },
    agents: [],
  } as const;
  const writer = fileJournal(dir);
  await writer.append(fact('1'));
  await writer.append(fact('2'));
  await writer.writeManifest({ ...manifest, agents: [] });
  const hash = await writer.texts.put('\uFEFFa\r\nb');

  const reader = fileJournal(dir);
  expect(await reader.read()).toEqual([fact('1'), fact('2')]);
  expect(await reader.readManifest()).toEqual(manifest);
  expect(await reader.texts.get(hash)).toBe('\uFEFFa\r\nb');
});

test.each([
  ['half a line', line('2').slice(0, 30)],
  ['the zeros that a power cut leaves', '\0'.repeat(40)],
])('a last line of %s is ignored, and the next append removes it', async (_, torn) => {
  const { journal, file } = journalOf(`${line('1')}\n${torn}`);
  expect(await journal.read()).toEqual([fact('1')]);
  await journal.append(fact('3'));
  expect(fs.readFileSync(file, 'utf8')).toBe(`${line('1')}\n${line('3')}\n`);
});

test('a whole last line that lacks only its newline is kept, and so are CRLF lines', async () => {
  const { journal } = journalOf(`\uFEFF${line('1')}\r\n${line('2')}`);
  await journal.append(fact('3'));
  expect(await journal.read()).toEqual(['1', '2', '3'].map(fact));
});

test.each([
  ['not JSON', '{"version":1,', 'JOURNAL_CORRUPT'],
  ['not a fact', '{"version":1,"type":"turn.accepted","task":"t","at":"x"}', 'JOURNAL_CORRUPT'],
  ['of a newer format', line('2', 2), 'FORMAT_TOO_NEW'],
])('a middle line that is %s is an error that names it', async (_, bad, code) => {
  const { journal, file } = journalOf(`${line('1')}\n${bad}\n${line('3')}\n`);
  await expect(journal.read()).rejects.toMatchObject({
    code,
    message: expect.stringContaining(`Line 2 of ${file}`),
  });
});

test('a manifest of a newer format is refused', async () => {
  const { journal, dir } = journalOf('');
  fs.writeFileSync(path.join(dir, 'manifest.json'), '{"version":2}');
  await expect(journal.readManifest()).rejects.toMatchObject({ code: 'FORMAT_TOO_NEW' });
});

test('a text that was altered or removed is never returned', async () => {
  const { journal, dir } = journalOf('');
  const hash = await journal.texts.put('I object.');
  fs.writeFileSync(path.join(dir, 'texts', hash), 'I agree.');
  await expect(journal.texts.get(hash)).rejects.toThrow(/altered/);
  fs.rmSync(path.join(dir, 'texts', hash));
  await expect(journal.texts.get(hash)).rejects.toMatchObject({ code: 'TEXT_MISSING' });
});

test('offers need no lock, and come oldest first until they are removed', async () => {
  const { journal, dir } = journalOf('');
  const unlock = await fileJournal(dir).lock();
  for (const task of ['c', 'a', 'b']) await journal.offer(fact(task));
  await (await journal.offers())[0]?.remove();
  expect((await journal.offers()).map((offer) => offer.fact)).toEqual([fact('a'), fact('b')]);
  await unlock();
});

test('usage that is not a number cannot make a paid turn unrecordable', async () => {
  const { journal } = journalOf('');
  const call = {
    agent: 'a',
    kind: 'k',
    round: 1,
    attempt: 1,
    usage: { costUsd: NaN, inputTokens: 3 },
  };
  await journal.append({
    type: 'turn.accepted',
    task: 't',
    at: 'x',
    ...call,
    reply: '0'.repeat(64),
    value: 1,
  });
  expect((await journal.read())[0]).toHaveProperty('usage', { inputTokens: 3 });
});
