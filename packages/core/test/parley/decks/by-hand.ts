import { expect, test } from '@jest/globals';
import { readIdea } from '@plenum/core';
import { memoryIdea, SLUG } from '../memory-idea.js';

// Builds ideas as people and other tools wrote them, away from the templates.

type Files = Record<string, string>;

export const header = (...lines: string[]): string => `---\n${lines.join('\n')}\n---\n`;
export const prompt = (...lines: string[]): Files => ({
  '00-prompt.md': `${header('participants: [ann, bo, cy]', ...lines)}Retry.\n`,
});
export const filed = (dir: string, ids: string, text = 'Text.'): Files =>
  Object.fromEntries(ids.split(' ').map((id) => [`${dir}/${id}.md`, text]));
export const signed = (ids: string, status = '✅ ACCEPT'): string =>
  ids.replace(/(\S+) ?/g, `### Signoff: $1 — 2026-03-02\nStatus: ${status}\n\n`);
export const SIGNOFFS = `## Signoffs\n\n${signed('ann bo cy')}`;
export const report = (status: string, body = ''): Files => ({
  'FINAL.md': 'The plan.',
  'IMPLEMENTATION.md': header(`status: ${status}`, 'implementer: ann') + body,
});
export const REVIEWED = { ...report('implemented'), ...filed('review/round-01', 'bo cy') };
export const FIXED = {
  ...REVIEWED,
  ...report('fix-up-cycle-1', '## Fix-up cycle 1\n\nstatus: complete\n'),
};
export const agreed = (text: string, ...fields: string[]): Files => ({
  'review/consensus.md': `${header('drafted-by: ann', ...fields)}${text}\n\n${SIGNOFFS}`,
});

export function ideaOf(files: Files) {
  const all = Object.entries({ ...prompt(), ...files });
  return memoryIdea(
    Object.fromEntries(
      all.map(([name, text]) => [/^inbox/.test(name) ? name : `ideas/${SLUG}/${name}`, text]),
    ),
  );
}

export async function read(files: Files) {
  const idea = ideaOf(files);
  const { record, notes } = readIdea(SLUG, await idea.transport.read(SLUG));
  return { ...(await idea.status()), ...record, notes };
}

export const warning = (text: string) => ({ warnings: [expect.stringContaining(text)] });
type Row = [string, Files, Record<string, unknown>];
export const reads = (rows: Row[]): void =>
  test.each(rows)('%s', async (_, files, expected) =>
    expect(await read(files)).toMatchObject(expected),
  );
