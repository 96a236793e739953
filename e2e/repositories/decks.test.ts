import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from '@jest/globals';
import { openRun } from '@plenum/adapters/library';
import { scriptedParticipant } from '@plenum/adapters/testing';
import { decodeText } from '@plenum/core';
import { memoryIdea } from '../../packages/core/test/parley/memory-idea.js';
import { scratchProject, type Project } from '../../packages/cli/test/support/project.js';

// Invented decks in the forms that real ones take. Their expected answers are model-labelled.
const DECKS = fileURLToPath(new URL('../../packages/cli/test/fixtures/decks', import.meta.url));
const NAMES = fs.readdirSync(DECKS);

type Files = Map<string, Buffer>;
type Resave = (text: string) => Buffer;

function filesIn(root: string): Files {
  const paths = fs.readdirSync(path.join(root, 'parley-deck'), {
    recursive: true,
    encoding: 'utf8',
  });
  const files = paths
    .map((it) => `parley-deck/${it}`)
    .filter((it) => fs.statSync(path.join(root, it)).isFile());
  return new Map(files.map((it) => [it, fs.readFileSync(path.join(root, it))]));
}

const expectedOf = (name: string) =>
  JSON.parse(fs.readFileSync(path.join(DECKS, name, 'expected.json'), 'utf8'));

function copy(name: string, project: Project, resave?: Resave): void {
  for (const [file, bytes] of filesIn(path.join(DECKS, name))) {
    project.write(file, resave?.(bytes.toString().replaceAll('\r\n', '\n')) ?? bytes);
  }
}

function deck(name: string, { git = false, resave = undefined as Resave | undefined } = {}) {
  const expected = expectedOf(name);
  const project = scratchProject({ git, files: { 'README.md': 'A project.\n' } });
  copy(name, project, resave);
  return { project, expected, idea: `parley-deck/ideas/${expected.slug}` };
}

async function expectStatus({ plenum, root }: Project, answers: Record<string, unknown>[]) {
  const before = filesIn(root);
  const { transport, ideas } = (await plenum(['status', '--json'])).json<{
    transport: string;
    ideas: { slug: string }[];
  }>();
  for (const answer of answers) {
    const found: Record<string, unknown> = {
      ...ideas.find(({ slug }) => slug === answer.slug),
      transport,
    };
    const keys = Object.keys(answer).filter((key) => key !== 'about' && key !== 'seen');
    expect(keys.map((key) => [key, found[key]])).toEqual(keys.map((key) => [key, answer[key]]));
  }
  expect(filesIn(root)).toEqual(before);
}

async function resume({ root, env }: Project, slug: string, ids: string[], changes = {}) {
  const run = await openRun(slug, { cwd: root, env });
  const agents = ids.map((id) => scriptedParticipant(id));
  return run.resume({ agents, onQuestion: () => ({ choice: 'approve' }), ...changes });
}

/** Each file is still there, moved or not, and at most added to or changed in Plenum's own fields. */
function expectKept(before: Files, after: Files): void {
  const own = /^(status|branch|head-commit|design-pr|implementation-pr|participants): .*\r?\n/gm;
  const authored = (file: string, bytes: Buffer): string =>
    /00-prompt|IMPLEMENTATION/.test(file)
      ? (decodeText(bytes) ?? '').replace(own, '')
      : bytes.toString('latin1');
  for (const [file, bytes] of before) {
    const places = [...after].filter(([it]) => it === file || !before.has(it));
    const kept = places.some(([, now]) => authored(file, now).startsWith(authored(file, bytes)));
    expect({ file, kept }).toEqual({ file, kept: true });
  }
}

test.each(NAMES)('%s has its expected status', (name) => {
  const { project, expected } = deck(name);
  return expectStatus(project, [expected]);
});

const utf16 = (text: string): Buffer => Buffer.from(`\uFEFF${text}`, 'utf16le');
const edited =
  (edit: (text: string) => string): Resave =>
  (text) =>
    Buffer.from(edit(text));

test.each<[string, Resave]>([
  ['a BOM and CRLF', edited((text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', utf16],
  ['big-endian UTF-16 and CR', (text) => utf16(text.replaceAll('\n', '\r')).swap16()],
  [
    'a blank first line and trailing spaces',
    edited((text) => `\n${text.replaceAll('\n', ' \t\n')}`),
  ],
  [
    'capitals',
    edited((text) => text.replace(/^(#.*|[\w-]+:|Status.*)/gm, (it) => it.toUpperCase())),
  ],
  [
    'hyphens and no accept or reserve mark',
    edited((text) => text.replaceAll('—', '-').replace(/[✅🟡] /gu, '')),
  ],
])('every deck reads the same when it is saved with %s', async (_, resave) => {
  const project = scratchProject({ git: false });
  for (const name of NAMES) copy(name, project, resave);
  const { transport } = expectedOf(NAMES[NAMES.length - 1]);
  await expectStatus(
    project,
    NAMES.map((name) => ({ ...expectedOf(name), transport })),
  );
});

describe('resuming', () => {
  const unfinished = NAMES.filter((name) => !/^(abandoned|complete)/.test(name));

  test.each(unfinished)('carries %s to its end and rewrites nothing', async (name) => {
    const { slug, participants, owed = [] } = expectedOf(name);
    const before = filesIn(path.join(DECKS, name));
    const texts = [...before].map(([file, bytes]) => [
      file.replace('parley-deck/', ''),
      String(bytes),
    ]);
    const idea = memoryIdea(Object.fromEntries(texts), slug);
    const ids: string[] = participants.length > 0 ? participants : ['ann', 'bo'];
    const sitting = () => idea.resume(undefined, { participants: ids.map((id) => idea.agent(id)) });
    // A candidate is approved in one sitting, and staffed in the next.
    if (participants.length === 0) await sitting();
    const result = await sitting();

    expect(result.status).toBe('complete');
    expect(
      idea.launches
        .slice(0, owed.length)
        .map(({ turn }) => turn.agent)
        .sort(),
    ).toEqual(owed);
    const after = [...idea.transport.files].map(
      ([file, text]) => [`parley-deck/${file}`, Buffer.from(text)] as const,
    );
    expectKept(before, new Map(after));
  });

  test('finishes a review in git, of a commit that it lacks, beside the files of other tools', async () => {
    const { project, expected, idea } = deck('review-second-round-after-fix-up', { git: true });
    project.write(`${idea}/round-01/claude-1.md.attempt-1.invalid`, 'Left by another tool.\n');
    project.write('parley-deck/runs/1/run.json', '{}\n');
    const before = filesIn(project.root);
    expect(await resume(project, expected.slug, expected.participants)).toMatchObject({
      status: 'complete',
    });
    expectKept(before, filesIn(project.root));
    expect((await project.plenum(['verify'])).stdout).toContain('verified (complete)');
  });

  test('keeps the encoding and the line endings of a file that it appends to', async () => {
    const resave: Resave = (text) => utf16(text.replaceAll('\n', '\r\n'));
    const { project, expected, idea } = deck('consensus-crlf', { resave });
    const before = filesIn(project.root);
    await resume(project, expected.slug, expected.participants, { until: 'final' });
    for (const name of ['consensus.md', '00-prompt.md']) {
      const text = fs.readFileSync(path.join(project.root, idea, name), 'utf16le');
      expect(text).toMatch(/^\uFEFF---\r\n[^]*(Signoff: codex-1|status: final)/);
      expect(text).not.toMatch(/(?<!\r)\n/);
    }
    before.delete(`${idea}/00-prompt.md`);
    expectKept(before, filesIn(project.root));
  });

  test.each(['quota-kickoff.json', 'quota-history/000001.json'])(
    'leaves membership to %s',
    async (sidecar) => {
      const { project, expected, idea } = deck('round-index-file');
      project.write(`${idea}/${sidecar}`, '{}\n');
      const before = filesIn(project.root);
      await expect(
        resume(project, expected.slug, ['claude', 'codex'], { exclude: ['gemini'] }),
      ).rejects.toMatchObject({
        code: 'MEMBERSHIP_OWNED_ELSEWHERE',
        message: expect.stringContaining(sidecar),
      });
      expect(filesIn(project.root)).toEqual(before);
    },
  );
});

test('`next` only lists what an idea of another tool is owed, until it is given --yes', async () => {
  const { project, expected } = deck('final-fast-track-embedded-signoffs', { git: true });
  const state = () => [project.git('for-each-ref'), filesIn(project.root)];
  const before = state();
  expect((await project.plenum(['next', expected.slug])).code).toBe(0);
  expect(state()).toEqual(before);
  await project.plenum(['next', expected.slug, '--yes']);
  expect(project.git('branch')).toContain(`feature/${expected.slug}`);
});
