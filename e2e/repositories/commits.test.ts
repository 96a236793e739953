import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { localDirTransport, type LocalDirOptions } from '@plenum/adapters';
import { scratchRepository, type Folder } from '../../packages/adapters/test/support/repository.js';

const ROUND = 'parley-deck/ideas/retry/round-01/a.md';
const EARLIER = 'parley-deck/ideas/retry/00-prompt.md';

function publish(project: Folder, options: Partial<LocalDirOptions> = {}, text = 'raw\n') {
  return localDirTransport({ ...project, ...options }).publish({
    slug: 'retry',
    stage: 'design',
    author: 'ada',
    description: 'FINAL.md + close idea',
    writes: { [ROUND.replace('parley-deck/', '')]: text },
  });
}

/** Staged, half staged, unstaged, deleted, untracked and stashed work. */
function busyProject(): Folder {
  const names = ['clean', 'staged', 'half', 'unstaged', 'deleted', 'é [x]'];
  const project = scratchRepository({
    ...Object.fromEntries(names.map((name) => [`${name}.txt`, 'raw\n'])),
    [EARLIER]: 'raw\n',
  });
  project.write({ 'clean.txt': 'stashed\n' });
  project.git('stash');
  project.write({ 'staged.txt': 'raw 2\n', 'half.txt': 'raw 2\n', 'added.txt': 'raw\n' });
  project.git('add', '-A');
  project.write({ 'half.txt': 'raw 3\n', 'unstaged.txt': 'raw 2\r\n', 'untracked.txt': 'raw\n' });
  project.remove('deleted.txt');
  return project;
}

function usersState(project: Folder) {
  const files = project.list().filter((path) => !/^\.(git|plenum)\//.test(path) && path !== ROUND);
  return {
    files: files.map((path) => [path, project.read(path)]),
    status: project.git('status', '-suall'),
    staged: project.git('diff', '--cached'),
    stash: project.git('stash', 'list', '--format=%H'),
  };
}

const FORMAT = `find . -name '*.txt' -o -name '*.md' | while read -r f; do sed -i s/raw/tidy/ "$f"; done`;

describe('a deck commit', () => {
  it.each([
    ['stages tracked files', 'pre-commit', 'git add -u'],
    ['stages everything', 'pre-commit', 'git add -A'],
    ['formats everything', 'pre-commit', FORMAT],
    ['formats and stages', 'pre-commit', `${FORMAT}; git add -A`],
    ['stamps a file', 'pre-commit', 'echo $$ >> clean.txt; git add clean.txt'],
    ['deletes a file', 'pre-commit', 'git rm -qf unstaged.txt'],
    [
      'keeps a backup in the stash',
      'pre-commit',
      `set -e; git stash store "$(git stash create)"
       git diff --cached --name-only | xargs sed -i s/raw/tidy/; git add -u; git stash drop -q`,
    ],
    ['stages from the message hook', 'commit-msg', 'git add -A'],
    ['stages afterwards', 'post-commit', 'git add -A'],
  ])('holds only deck paths, and changes nothing else, when a hook %s', async (_, name, script) => {
    const project = busyProject();
    project.hook(name, `echo ran > ../ran\n${script}`);
    const before = usersState(project);

    await publish(project);

    expect(project.read('../ran')).toBe('ran\n');
    expect(project.git('diff', '--name-only', 'HEAD^', 'HEAD')).toBe(ROUND);
    expect([project.git('show', `HEAD:${ROUND}`), project.read(ROUND)]).toEqual(['raw', 'raw\n']);
    expect(project.git('rev-list', '--count', 'HEAD')).toBe('2');
    expect(usersState(project)).toEqual(before);
  });

  it('shows a hook only the deck as staged, and runs the four hooks in order', async () => {
    const project = busyProject();
    project.hook('pre-commit', 'git diff --cached --name-only >> ../log');
    project.hook('prepare-commit-msg', 'echo "$2" >> ../log; printf "\\nTicket: 7\\n" >> "$1"');
    project.hook('commit-msg', 'tail -1 "$1" >> ../log');
    project.hook('post-commit', 'git log -1 --format=%an%n%b >> ../log');
    await publish(project);
    expect(project.read('../log').trim()).toBe(`${ROUND}\nmessage\nTicket: 7\nada\nTicket: 7`);
  });

  it('undoes the edits of a hook that then refuses', async () => {
    const project = busyProject();
    project.hook('pre-commit', `${FORMAT}; git add -u; echo reformatted; exit 1`);
    const { files, staged } = usersState(project);
    await expect(publish(project)).rejects.toThrow(/reformatted/);
    expect(usersState(project)).toMatchObject({ files, staged });
  });

  it('keeps what the user saves while the hook runs', async () => {
    const project = busyProject();
    const save = '[ -e ../saved ] || { touch ../saved; echo mine > unstaged.txt; }';
    project.hook('pre-commit', `${save}; ${FORMAT}`);
    project.write({ 'unstaged.txt': 'nothing to format\n' });
    await publish(project);
    expect([project.read('unstaged.txt'), project.read('clean.txt')]).toEqual(['mine\n', 'raw\n']);
  });

  it('restores a file whose name is only bytes', async () => {
    const project = scratchRepository();
    const file = Buffer.concat([Buffer.from(join(project.root, 'a')), Buffer.from([0xff])]);
    fs.writeFileSync(file, 'raw');
    project.hook('pre-commit', 'sed -i s/raw/tidy/ a*');
    await publish(project);
    expect(fs.readFileSync(file, 'utf8')).toBe('raw');
  });

  it.each([
    ['core.autocrlf', 'true', ''],
    ['core.autocrlf', 'input', ''],
    ['core.autocrlf', 'false', '* text eol=crlf\n'],
    ['core.eol', 'crlf', '* text=auto\n'],
  ])('is made under core.safecrlf with %s=%s %s', async (key, value, attributes) => {
    const project = scratchRepository({ '.gitattributes': attributes });
    project.git('config', key, value);
    project.git('config', 'core.safecrlf', 'true');
    await publish(project, {}, value === 'input' ? 'one\r\n' : 'one\n');
    project.hook('pre-commit', 'git add -u');
    await publish(project, {}, 'one\ntwo\n');
    expect(project.git('show', `HEAD:${ROUND}`)).toBe('one\ntwo');
    expect(project.git('status', '-s')).toBe('');
  });

  it('names the template when its message is refused, and that template passes', async () => {
    const project = scratchRepository();
    project.hook('commit-msg', `head -1 "$1" | grep -Eqx '(feat|fix|chore): [a-z].{0,90}[^.]'`);
    const refusal: unknown = await publish(project).catch((error: unknown) => error);
    expect(refusal).toMatchObject({ code: 'COMMIT_REFUSED' });
    const [, template = ''] =
      /commit_template = ("[^"]+")/.exec((refusal as { next: string }).next) ?? [];
    await publish(project, { commitTemplate: JSON.parse(template) as string });
    expect(project.git('log', '-1', '--format=%B')).toBe(
      'chore: update retry\n\nFINAL.md + close idea',
    );
  });
});
