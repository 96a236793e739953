import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import type { Turn } from '@plenum/core';
import { fileTranscripts, readTranscripts } from '../../src/stores/file-transcripts.js';
import { scrubbingWriter } from '../../src/system/scrubbing-writer.js';
import { emptyDir } from './scratch-dir.js';

const SECRET = 'dummy-secret-value';
const turnOf = (agent: string) => ({ id: 't', agent, kind: 'vote', round: 1, attempt: 1 }) as Turn;
const read = (file = '') => fs.readFileSync(file, 'utf8');

test('a call is on disk while it runs, without its secrets', async () => {
  const dir = emptyDir();
  const transcript = await fileTranscripts(dir, [SECRET]).open(turnOf('a'), `use ${SECRET}`);
  transcript.write('stderr', `key ${SECRET}\nunfinished`);
  expect(read((await readTranscripts(dir))[0]?.files.stderr)).toBe('key [redacted]\n');

  await transcript.close(`yes ${SECRET}`);
  const files = Object.values((await readTranscripts(dir))[0]?.files ?? {});
  expect(files.map((file) => read(file))).toEqual([
    'use [redacted]',
    'key [redacted]\nunfinished',
    'yes [redacted]',
  ]);
});

test('calls keep their order across sittings, whatever an agent is called', async () => {
  const dir = emptyDir();
  const first = fileTranscripts(dir, []);
  await Promise.all([first.open(turnOf('z'), 'p'), first.open(turnOf('z'), 'p')]);
  await fileTranscripts(dir, []).open(turnOf('../../a'), 'p');
  expect((await readTranscripts(dir)).map(({ agent }) => agent)).toEqual(['z', 'z', '../../a']);
  expect(fs.readdirSync(dir)).toEqual(['logs']);
});

test('a secret is scrubbed wherever the chunks divide it', () => {
  const pem = (edge: string) => `-----${edge} RSA PRIVATE KEY-----`;
  const text = `a ${SECRET} b\n${pem('BEGIN')}\nAAAA\nBBBB\n${pem('END')}\nc`;
  for (let cut = 0; cut <= text.length; cut++) {
    let written = '';
    const writer = scrubbingWriter([SECRET], (piece) => (written += piece));
    writer.write(text.slice(0, cut));
    writer.write(text.slice(cut));
    writer.end();
    expect(written).toBe('a [redacted] b\n[redacted]\nc');
  }
});

test('output without a line end is not held in memory', () => {
  let written = 0;
  const writer = scrubbingWriter([], (piece) => (written += piece.length));
  for (let chunk = 0; chunk < 32; chunk++) writer.write('x'.repeat(65_536));
  expect(written).toBeGreaterThan(27 * 65_536);
});
