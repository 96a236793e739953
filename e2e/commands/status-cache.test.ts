import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { deckStatus, parley } from 'plenum';
import { nodeHost } from 'plenum/adapters';
import { scriptedParticipant } from 'plenum/testing';
import { scratchProject, until, type Project } from '../../packages/cli/test/support/project.js';

const CACHE = '.git/plenum-status.json';
const [DONE, OPEN] = ['parley-deck/ideas/done', 'parley-deck/ideas/open'];
/** Put into the cache in place of a phase, to show which answers come from there. */
const MARK = 'from the cache';

const template = scratchProject({ files: { 'README.md': 'A project.\n' } });

function run({ root, env }: Project, slug: string, maxCalls?: number) {
  const participants = ['a', 'b'].map((id) => scriptedParticipant(id));
  const idea = { slug, task: 'Add a change', checks: 'true', participants, budget: { maxCalls } };
  return parley({ ...idea, cwd: root, env, onQuestion: () => ({ choice: 'approve' }) });
}

beforeAll(async () => {
  await run(template, 'done');
  await run(template, 'open', 2);
});

function copy() {
  const project = scratchProject();
  const at = (name: string) => path.join(project.root, name);
  fs.rmSync(at('.git'), { recursive: true });
  fs.cpSync(template.root, project.root, { recursive: true });
  const options = { cwd: project.root, env: project.env };
  const status = (version = '1') => deckStatus({ ...options, cache: { version } });
  const mark = () =>
    project.write(CACHE, project.read(CACHE).replace(/"phase":"[^"]*"/g, `"phase":"${MARK}"`));

  /** Calls until the clock has passed the files, and both ideas are in the cache. */
  const fill = (call: () => Promise<unknown> = status) =>
    until(async () => {
      await call();
      return fs.existsSync(at(CACHE)) && JSON.parse(project.read(CACHE)).ideas.length === 2;
    });
  const cachedIn = ({ ideas }: { ideas: { slug: string; phase: string }[] }) =>
    ideas.filter(({ phase }) => phase === MARK).map(({ slug }) => slug);
  return { ...project, at, options, status, mark, fill, cachedIn };
}

type Copy = ReturnType<typeof copy>;

function replaceWithLink({ at }: Copy, name: string): void {
  fs.renameSync(at(name), at('moved'));
  fs.symlinkSync(at('moved'), at(name));
}

test('a second call prints the same, from the cache, and the checkout stays clean', async () => {
  const { plenum, fill, mark, git, cachedIn } = copy();
  const [first, changes] = [await plenum(['status', '--json']), git('status', '--porcelain')];
  await fill(() => plenum(['status', '--json']));
  expect((await plenum(['status', '--json'])).stdout).toBe(first.stdout);
  expect(changes).toBe('');

  mark();
  expect(cachedIn((await plenum(['status', '--json'])).json())).toEqual(['done', 'open']);
  expect((await plenum(['status'])).stdout).toContain(MARK);
  for (const args of [['status', 'done'], ['verify', 'done'], ['list']]) {
    expect((await plenum([...args, '--json'])).stdout).not.toContain(MARK);
  }
});

describe('an idea is read again after', () => {
  const changes: Record<string, [slugs: string[], change: (it: Copy) => unknown]> = {
    'a file is added': [['done'], (it) => it.write(`${DONE}/round-09/a.md`, 'Forged.\n')],
    'a file is removed': [['done'], (it) => fs.rmSync(it.at(`${DONE}/_receipts.jsonl`))],
    'its folder becomes a link': [['done'], (it) => replaceWithLink(it, DONE)],
    'its journal is removed': [
      ['open'],
      (it) => fs.rmSync(it.at('.plenum/ideas/open/journal.jsonl')),
    ],
    'a reply is offered': [['open'], (it) => it.write('.plenum/ideas/open/offers/1.json', '{')],
    'a publication is cut short': [['open'], (it) => it.write('.plenum/publishing/open.json', '{')],
    'a note arrives': [
      ['done', 'open'],
      (it) => it.write('parley-deck/inbox/a-to-user_open_which.md', 'Which?\n'),
    ],
    'a folder takes the name of a file': [
      ['done', 'open'],
      (it) => {
        fs.rmSync(it.at('parley-deck/meta/protocol-changelog.md'), { force: true });
        fs.mkdirSync(it.at('parley-deck/meta/protocol-changelog.md'), { recursive: true });
      },
    ],
    'the rules become a link': [
      ['done', 'open'],
      (it) => replaceWithLink(it, 'parley-deck/COOPERATION.md'),
    ],
  };
  test.each(Object.keys(changes))('%s', async (name) => {
    const [slugs, change] = changes[name]!;
    const project = copy();
    await project.fill();
    project.mark();
    change(project);

    const [found, fresh] = [await project.status(), await deckStatus(project.options)];
    expect(project.cachedIn(found)).toEqual(['done', 'open'].filter((it) => !slugs.includes(it)));
    const changed = ({ slug }: { slug: string }) => slugs.includes(slug);
    expect(found.ideas.filter(changed)).toEqual(fresh.ideas.filter(changed));
    expect(found.unreadable).toEqual(fresh.unreadable);
  });

  test('an edit that keeps the size and the time of modification', async () => {
    const { at, read, write, fill, status } = copy();
    const file = `${DONE}/consensus.md`;
    fs.utimesSync(at(file), 1000, 1000);
    await fill();
    write(file, read(file).replace('Agreed decisions', 'Forged decisions'));
    fs.utimesSync(at(file), 1000, 1000);
    expect((await status()).ideas[0]?.warnings).toContainEqual(expect.stringContaining(file));
  });

  test('its branch moves on, while another one is checked out', async () => {
    const project = copy();
    const { git, fill, mark, status, cachedIn, read, write } = project;
    const receipts = `${OPEN}/_receipts.jsonl`;
    git('switch', '--quiet', '--create', 'aside');
    await fill();
    mark();
    const other = path.join(project.tmp, 'main');
    git('worktree', 'add', '--quiet', other, 'main');
    write(path.join(other, receipts), `${read(receipts)}damaged\n`);
    git('-C', other, 'commit', '--quiet', '--all', '--message=Go on');

    const found = await status();
    expect(cachedIn(found)).toEqual(['done']);
    expect(found.ideas[1]?.warnings).toContainEqual(expect.stringContaining('not a valid receipt'));
    git('-C', other, 'reset', '--quiet', '--hard', 'HEAD^');
    expect((await status()).ideas[1]?.warnings).not.toContainEqual(
      expect.stringContaining('not a valid receipt'),
    );
  });

  test('the program changes', async () => {
    const { fill, mark, status, cachedIn } = copy();
    await fill();
    mark();
    expect(cachedIn(await status('2'))).toEqual([]);
  });
});

test("an idea is not kept while the clock has not passed one of its files' times", async () => {
  const { at, fill, mark, status, cachedIn } = copy();
  await fill();
  const tomorrow = new Date(Date.now() + 86_400_000);
  fs.utimesSync(at(`${DONE}/FINAL.md`), tomorrow, tomorrow);
  await status('2');
  mark();
  expect(cachedIn(await status('2'))).toEqual(['open']);
});

test.each(['', '{"key":', 'null', '[]'])('a cache that holds %j is replaced', async (text) => {
  const { write, read, fill, status, options } = copy();
  await fill();
  write(CACHE, text);
  expect(await status()).toEqual(await deckStatus(options));
  expect(JSON.parse(read(CACHE)).ideas).toHaveLength(2);
});

test('a cache that cannot be written is done without, and leaves no draft', async () => {
  const { at, fill, status, options } = copy();
  await fill();
  fs.rmSync(at(CACHE));
  fs.mkdirSync(at(CACHE));
  const before = fs.readdirSync(at('.git'));
  expect(await status()).toEqual(await deckStatus(options));
  expect(fs.readdirSync(at('.git'))).toEqual(before);
});

test('only its owner may read the cache', async () => {
  const { at, fill } = copy();
  await fill();
  expect(fs.statSync(at(CACHE)).mode & 0o777).toBe(0o600);
});

test('an idea that is removed is forgotten', async () => {
  const { at, fill, read, status } = copy();
  await fill();
  fs.rmSync(at(DONE), { recursive: true });
  await status();
  expect(read(CACHE)).not.toContain('"done"');
});

test('ideas on another branch leave .git untouched, so that no watcher loops', async () => {
  const { at, git, status } = copy();
  git('switch', '--quiet', '--create', 'earlier', 'HEAD^');
  await until(async () => {
    const before = fs.statSync(at('.git')).ctimeMs;
    await sleep(20);
    await status();
    return fs.statSync(at('.git')).ctimeMs === before;
  });
  expect((await status()).ideas).toHaveLength(2);
});

test('the library writes no cache unasked, or for a host whose files it cannot watch', async () => {
  const { at, fill, options } = copy();
  await fill();
  fs.rmSync(at(CACHE));
  await deckStatus(options);
  await deckStatus({ ...options, host: nodeHost, cache: { version: '1' } });
  expect(fs.existsSync(at(CACHE))).toBe(false);
});
