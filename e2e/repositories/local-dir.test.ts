import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { localDirTransport } from '@plenum/adapters';
import type { Publication } from '@plenum/core';
import {
  scratchFolder,
  scratchRepository,
} from '../../packages/adapters/test/support/repository.js';

const PROMPT = 'ideas/retry/00-prompt.md';
const ROUND = 'ideas/retry/round-01/a.md';
const inDeck = (path: string) => `parley-deck/${path}`;

function publication(writes: Record<string, string>, more: Partial<Publication> = {}): Publication {
  return { slug: 'retry', stage: 'design', author: 'a', description: 'round 1', writes, ...more };
}

describe('commits', () => {
  it("holds only deck paths, as the agent, and leaves the user's work as it was", async () => {
    const project = scratchRepository({ 'staged.txt': '1', 'unstaged.txt': '1' });
    project.git('config', 'user.name', 'Owner');
    project.git('config', 'user.email', 'owner@example.com');
    project.write({ 'staged.txt': '2', 'new.txt': 'n', 'parley-deck/ideas/other/x.md': 'x' });
    project.git('add', 'staged.txt', 'new.txt');
    project.write({ 'staged.txt': '3', 'unstaged.txt': '2' });
    const before = [project.git('status', '-suall'), project.git('diff', '--cached')];

    await localDirTransport(project).publish(publication({ [ROUND]: 'mine' }));

    expect(project.git('show', '--name-only', '--format=%an|%cn|%s')).toBe(
      `a|Owner|[a] retry: round 1\n\n${inDeck(ROUND)}`,
    );
    expect([project.git('status', '-suall'), project.git('diff', '--cached')]).toEqual(before);
  });

  it('takes along what a manual participant left in the idea, and ignored receipts', async () => {
    const project = scratchRepository({ '.gitignore': '*.jsonl\n' });
    project.write({
      [inDeck('ideas/retry/round-01/b.md')]: 'b',
      [inDeck('ideas/retry/b.md~')]: '',
    });
    await localDirTransport(project).publish(publication({ 'ideas/retry/_receipts.jsonl': '{}' }));
    expect(project.git('ls-files', 'parley-deck').split('\n')).toEqual([
      inDeck('ideas/retry/_receipts.jsonl'),
      inDeck('ideas/retry/round-01/b.md'),
    ]);
  });

  it('works with no commit, no identity, a template and an inherited GIT_DIR', async () => {
    const project = scratchRepository({});
    const env = { ...project.env, GIT_DIR: '/nowhere', GIT_INDEX_FILE: '/nowhere/index' };
    const commitTemplate = 'docs({slug}): {description} by {agent}';
    await localDirTransport({ ...project, env, commitTemplate }).publish(
      publication({ 'ideas/retry/[é] *.md': 'x' }),
    );
    expect(project.git('log', '--format=%cn|%s')).toBe('Plenum|docs(retry): round 1 by a');
  });

  it('works in a subfolder of a linked worktree', async () => {
    const project = scratchRepository({ 'app/a.txt': 'a' });
    project.git('worktree', 'add', '-qb', 'side', '../linked');
    await localDirTransport(project.at('../linked/app')).publish(publication({ [ROUND]: 'x' }));
    expect(project.git('diff', '--name-only', 'main', 'side')).toBe(`app/${inDeck(ROUND)}`);
  });

  it('only writes outside git, and where git ignores the deck', async () => {
    const ignoring = scratchRepository({ '.gitignore': 'parley-deck/\n' });
    for (const project of [scratchFolder(), ignoring]) {
      await localDirTransport(project).publish(publication({ [ROUND]: 'x' }));
      expect(project.read(inDeck(ROUND))).toBe('x');
    }
    expect(ignoring.git('log', '--format=%s')).toBe('Start');
  });

  it('never crosses the commits of ideas that publish at once', async () => {
    const project = scratchRepository();
    const slugs = ['i1', 'i2', 'i3', 'i4', 'i5'];
    await Promise.all(
      slugs.map((slug) =>
        localDirTransport(project).publish(publication({ [`ideas/${slug}/a.md`]: slug }, { slug })),
      ),
    );
    for (const slug of slugs) {
      const files = project.git('log', '--name-only', '--format=', `--grep=${slug}:`);
      expect(files).toBe(inDeck(`ideas/${slug}/a.md`));
    }
  });

  it('is signed where the user signs', async () => {
    const project = scratchRepository();
    const signer = `#!/bin/sh\ncat >/dev/null\nprintf '\\n[GNUPG:] SIG_CREATED \\n' >&2\necho mark\n`;
    project.write({ '../signer': signer }, 0o755);
    project.git('config', 'gpg.program', join(project.root, '../signer'));
    project.git('config', 'commit.gpgSign', 'true');
    await localDirTransport(project).publish(publication({ [ROUND]: 'x' }));
    expect(project.git('cat-file', 'commit', 'HEAD')).toContain('gpgsig mark');
  });
});

describe('refusals', () => {
  it('leaves nothing of an opening that a hook refuses', async () => {
    const project = scratchRepository();
    project.hook('pre-commit', 'echo not today; exit 1');
    const transport = localDirTransport(project);
    const opening = publication({ [PROMPT]: 'p' }, { opening: true });
    await expect(transport.publish(opening)).rejects.toThrow(/not today/);
    await transport.open('retry');
    expect([await transport.listIdeas(), project.git('status', '-s')]).toEqual([[], '']);
    await localDirTransport({ ...project, noVerify: true }).publish(opening);
    expect(await transport.listIdeas()).toEqual(['retry']);
  });

  it('finishes a refused publication at the next open, but keeps an edit made since', async () => {
    const project = scratchRepository({ [inDeck(PROMPT)]: 'old' });
    project.hook('pre-commit', 'exit 1');
    const refused = localDirTransport(project).publish(
      publication({ [PROMPT]: 'new', [ROUND]: 'a' }),
    );
    await expect(refused).rejects.toMatchObject({ code: 'COMMIT_REFUSED' });
    // As after a crash before the second file, and then an edit to the first.
    project.remove(inDeck(ROUND));
    project.write({ [inDeck(PROMPT)]: 'edited' });
    project.remove('.git/hooks');

    const transport = localDirTransport(project);
    const expected = { [PROMPT]: 'edited', [ROUND]: 'a' };
    expect(Object.fromEntries((await transport.read('retry')).texts)).toEqual(expected);
    await transport.open('retry');
    expect([project.read(inDeck(PROMPT)), project.read(inDeck(ROUND))]).toEqual(['edited', 'a']);
    expect([project.git('status', '-s'), project.git('log', '-1', '--format=%an')]).toEqual([
      '',
      'a',
    ]);
  });

  it('keeps the accepted bytes when a hook reformats them', async () => {
    const project = scratchRepository();
    project.hook('pre-commit', `echo tidy > ${inDeck(ROUND)}; git add ${inDeck(ROUND)}`);
    await localDirTransport(project).publish(publication({ [ROUND]: 'exact' }));
    expect(project.git('show', `HEAD:${inDeck(ROUND)}`)).toBe('exact');
    expect(project.git('status', '-s')).toBe('');
  });

  it('names a merge in progress', async () => {
    const project = scratchRepository();
    project.write({ '.git/MERGE_HEAD': project.git('rev-parse', 'HEAD') });
    await expect(localDirTransport(project).open('retry')).rejects.toThrow(/middle of a merge/);
  });

  it('waits for an index lock, names one that stays, and takes over a dead runner', async () => {
    const project = scratchRepository();
    project.write({ '.git/index.lock': '', '.plenum/publishing.lock/dead.owner': '' });
    const transport = localDirTransport(project);
    await expect(transport.publish(publication({ [ROUND]: 'x' }))).rejects.toThrow(/index\.lock/);
    setTimeout(() => project.remove('.git/index.lock'), 150);
    await transport.open('retry');
    expect(project.git('ls-files', 'parley-deck')).toBe(inDeck(ROUND));
  });
});

describe('files', () => {
  const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');

  it.each([
    ['a BOM and CRLF', Buffer.from('\uFEFFa\r\n'), 'é\n', Buffer.from('\uFEFFé\r\n')],
    ['UTF-16', utf16('a\r\n'), 'é\n', utf16('é\r\n')],
    ['big-endian UTF-16', utf16('a\n').swap16(), 'a\né\n', utf16('a\né\n').swap16()],
    [
      'mixed endings',
      Buffer.from('a\nb\r\nc\r\n'),
      'a\nb\nc\nd\n',
      Buffer.from('a\nb\r\nc\r\nd\r\n'),
    ],
  ])('keeps %s', async (_form, before, text, after) => {
    const project = scratchFolder({ [inDeck(PROMPT)]: before });
    const transport = localDirTransport(project);
    await transport.publish(publication({ [PROMPT]: text }));
    expect(readFileSync(join(project.root, inDeck(PROMPT))).toString('hex')).toBe(
      after.toString('hex'),
    );
    expect((await transport.read('retry')).texts.get(PROMPT)).toBe(text);
  });

  it('neither reads nor writes through a link', async () => {
    const project = scratchFolder({ 'out/a.md': 'private', [inDeck(PROMPT)]: Buffer.from([0, 1]) });
    project.link(inDeck('ideas/retry/round-01'), '../../../out');
    const transport = localDirTransport({ ...project, env: { PATH: '' } });
    const { texts, unreadable } = await transport.read('retry');
    expect([...texts.keys()]).toEqual([]);
    expect([...unreadable.keys()]).toEqual([PROMPT, 'ideas/retry/round-01']);
    await expect(transport.publish(publication({ [ROUND]: 'x' }))).rejects.toThrow(/link/);
    expect(project.read('out/a.md')).toBe('private');
  });
});
