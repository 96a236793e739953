import fs from 'node:fs';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { localDirTransport } from '@plenum/adapters';
import {
  abandonIdea,
  openRun,
  parley,
  planParley,
  type ParleyOptions,
} from '@plenum/adapters/library';
import { scriptedParticipant, type ParleyScript } from '@plenum/adapters/testing';
import { KINDS } from '../../packages/adapters/test/support/forge/hosted.js';
import { hostedDeck } from '../../packages/adapters/test/support/forge/whole-idea.js';
import {
  scratchFolder,
  scratchRepository,
  type Folder,
} from '../../packages/adapters/test/support/repository.js';

const approve = () => ({ choice: 'approve' });

/** An idea of two scripted participants. Without `onQuestion` it waits before the implementation. */
function ideaIn(project: Folder, script?: ParleyScript) {
  const turns: string[] = [];
  const participants = ['a', 'b'].map((id) =>
    scriptedParticipant(id, (request) => {
      turns.push(request.turn.id);
      return script?.(request);
    }),
  );
  const place = { cwd: project.root, env: project.env };
  const options = { ...place, task: 'Add retries.', participants, drafter: 'a' };
  return {
    turns,
    options,
    run: (more: Partial<ParleyOptions> = {}) => parley({ ...options, runId: 'retry', ...more }),
    open: () => openRun('retry', place),
    verify: async () => (await openRun('retry', place)).verify(),
  };
}

describe('the branch prefix', () => {
  it('is on record, so that resume and verify use it', async () => {
    const project = scratchRepository();
    project.git('branch', 'feature');
    const idea = ideaIn(project);
    await idea.run({ branchPrefix: 'work-' });
    project.git('clean', '-fdx');

    const result = await idea.run({ onQuestion: approve });

    expect(result).toMatchObject({ status: 'complete', branch: 'work-retry' });
    expect((await idea.verify()).violations).toEqual([]);
    project.git('switch', 'work-retry');
    project.commit({ 'late.js': 'unreviewed' });
    project.git('switch', 'main');
    expect(JSON.stringify((await idea.verify()).violations)).toContain('work-retry holds code');
  });

  it.each(['', 'a b', '-x/', 'a..b/', 'a//', 'x.lock/', 'idea'])('cannot be "%s"', async (it) => {
    const { options } = ideaIn(scratchRepository());
    await expect(planParley({ ...options, branchPrefix: it })).rejects.toMatchObject({
      code: 'INVALID_BRANCH_PREFIX',
    });
  });

  it.each(KINDS)('names the pull request on %s, also in a fresh clone', async (kind) => {
    const { project, forge, url, options, run } = await hostedDeck(kind);
    await run({ branchPrefix: 'team/plenum' });
    expect(forge.bare.git('branch', '--format=%(refname:short)').split('\n')).toEqual([
      'idea/retry',
      'main',
      'team/plenum/retry',
    ]);

    project.git('clone', '-q', url, '../clone');
    const handle = await openRun('retry', { ...options, cwd: project.at('../clone').root });
    expect(await handle.verify()).toMatchObject({ outcome: 'complete', violations: [] });
    await handle.approve();
    expect(forge.pulls.map(({ state }) => state)).toEqual(['merged', 'merged']);
    expect(forge.bare.git('ls-tree', '--name-only', 'main')).toContain('scripted-change.txt');
  });
});

describe('the slug', () => {
  const slugOf = async (task: string) =>
    (await planParley({ ...ideaIn(scratchRepository()).options, task })).slug;

  it.each([
    ['Добавить retry в клиент', 'Убрать retry из клиента'],
    ['为客户端添加 retry', '从客户端删除 retry'],
  ])('tells "%s" from "%s"', async (...tasks) => {
    const [one, other] = await Promise.all(tasks.map(slugOf));
    expect(one).toMatch(/^retry-[0-9a-f]{6}$/);
    expect(other).not.toBe(one);
  });

  it.each([
    ['Add retry with backoff to the HTTP client', 'add-retry-backoff-http-client'],
    ['Größe der Warteschlange ändern', 'gro-e-der-warteschlange-andern'],
    ['Round π to 3 places 🚀', 'round-3-places'],
    ['Show a greeting on every start page: привет', 'show-greeting-every-start-page'],
  ])('of "%s" is %s', async (task, slug) => {
    expect(await slugOf(task)).toBe(slug);
  });

  it('finds an idea that was named by its Latin word alone', async () => {
    const idea = ideaIn(scratchRepository());
    const task = 'Добавить retry в клиент';
    await idea.run({ task, budget: { maxCalls: 0 } });
    await expect(parley({ ...idea.options, task })).rejects.toMatchObject({
      code: 'IDEA_EXISTS',
      next: expect.stringContaining('`plenum resume retry`'),
    });
    expect((await planParley({ ...idea.options, task: 'Убрать retry' })).slug).not.toBe('retry');
  });
});

const WORK = { 'mine.js': 'unreviewed' };
const filesOn = (project: Folder, ref: string) => project.git('ls-tree', '-r', '--name-only', ref);

function expectPauseFor(branch: string, result: Awaited<ReturnType<typeof parley>>): void {
  const message = expect.stringContaining(`\`git switch ${branch}\``);
  expect(result).toMatchObject({ status: 'paused', pause: { reason: 'refused', message } });
}

/** Completes the idea, and checks that no turn was asked twice and none of `WORK` ships. */
async function expectCleanEnd(project: Folder, idea: ReturnType<typeof ideaIn>): Promise<void> {
  expect((await idea.run({ onQuestion: approve })).status).toBe('complete');
  expect(idea.turns).toEqual([...new Set(idea.turns)]);
  expect(filesOn(project, 'feature/retry')).not.toContain('mine.js');
  expect((await idea.verify()).violations).toEqual([]);
}

/** As the released version stores an idea: its kickoff names no branch. */
function withoutPin(project: Folder): Partial<ParleyOptions> {
  return { transport: { ...localDirTransport(project), recordBranch: undefined } };
}

describe('an idea keeps its branch', () => {
  it.each([
    ['has its files', 'HEAD', false],
    ['has an older copy', 'HEAD~3', false],
    ['lacks its files', 'start', false],
    ['has its files, and kickoff named no branch', 'HEAD', true],
    ['lacks its files, and kickoff named no branch', 'start', true],
  ])('while it waits and the user works on one that %s', async (_, from, isOld) => {
    const project = scratchRepository();
    project.git('tag', 'start');
    project.git('branch', '-m', 'topic');
    const idea = ideaIn(project);
    await idea.run(isOld ? withoutPin(project) : {});
    project.git('switch', '-c', 'side', from);
    const side = project.commit(WORK);
    project.git('clean', '-fdx');

    expect((await (await idea.open()).approve()).refused).toContain('needs the branch topic');
    expectPauseFor('topic', await idea.run());
    await expect(abandonIdea('retry', idea.options)).rejects.toMatchObject({ exitCode: 3 });
    await expect(parley({ ...idea.options, slug: 'retry' })).rejects.toMatchObject({
      code: 'IDEA_EXISTS',
    });
    expect([project.git('rev-parse', 'side'), project.git('status', '-s')]).toEqual([side, '']);

    project.git('switch', 'topic');
    await expectCleanEnd(project, idea);
  });

  it.each([
    ['analysis', ['-c', 'side', 'start']],
    ['final', ['--detach']],
    ['implement', ['-c', 'side', 'HEAD~4']],
    ['review', ['-c', 'side', 'start']],
  ])('when the user switches during the %s turn', async (kind, how) => {
    const project = scratchRepository();
    project.git('tag', 'start');
    let side: string | undefined;
    const idea = ideaIn(project, ({ turn }) => {
      if (turn.kind !== kind || side !== undefined) return undefined;
      project.git('switch', ...how);
      side = project.commit(WORK);
      return undefined;
    });

    expectPauseFor('main', await idea.run({ onQuestion: approve }));
    expect([project.git('rev-parse', 'HEAD'), project.git('status', '-s')]).toEqual([side, '']);

    project.git('switch', 'main');
    await expectCleanEnd(project, idea);
  });

  it.each([
    ['renamed', 'trunk', ['branch -m trunk']],
    ['merged and deleted', 'main', ['switch main', 'merge --no-ff topic', 'branch -d topic']],
    [
      'squashed and deleted',
      'main',
      ['switch main', 'merge --squash topic', 'commit -m Design', 'branch -D topic'],
    ],
  ])('when that is %s', async (_, home, commands) => {
    const project = scratchRepository();
    project.git('switch', '-c', 'topic');
    const idea = ideaIn(project);
    await idea.run();
    for (const command of commands) project.git(...command.split(' '));
    project.git('switch', '-c', 'side');
    project.commit(WORK);

    expectPauseFor(home, await idea.run({ onQuestion: approve }));
    project.git('switch', home);
    await expectCleanEnd(project, idea);
  });

  it('in a fresh clone', async () => {
    const project = scratchRepository();
    project.git('switch', '-c', 'topic');
    await ideaIn(project).run();
    project.git('clone', '-qb', 'main', '.', '../clone');
    const clone = project.at('../clone');
    const idea = ideaIn(clone);
    expectPauseFor('topic', await idea.run({ onQuestion: approve }));
    clone.git('switch', 'topic');
    await expectCleanEnd(clone, idea);
    expect(idea.turns.join()).not.toContain('analysis');
  });

  it('when it began on a detached HEAD', async () => {
    const project = scratchRepository();
    project.git('switch', '--detach');
    let left: string | undefined;
    const idea = ideaIn(project, ({ turn }) => {
      if (turn.kind !== 'final') return undefined;
      left = project.git('rev-parse', 'HEAD');
      project.git('switch', 'main');
      return undefined;
    });
    const paused = await idea.run();
    expectPauseFor(`--detach ${left ?? ''}`, paused);
    project.git('switch', '--detach', left ?? '');
    await expectCleanEnd(project, idea);
  });

  it('as its base, when git ignores the deck', async () => {
    const project = scratchRepository({ '.gitignore': 'parley-deck/\n' });
    const idea = ideaIn(project);
    await idea.run();
    project.git('switch', '-c', 'side');
    project.commit(WORK);
    await expectCleanEnd(project, idea);
  });

  it('and has work reviewed that the user put on the code branch before it began', async () => {
    const project = scratchRepository();
    const seen: string[] = [];
    const idea = ideaIn(project, ({ turn, prompt, cwd = '' }) => {
      if (turn.kind === 'review') seen.push(prompt);
      if (turn.kind === 'implement') seen.push(...project.at(cwd).list('parley-deck/'));
      return undefined;
    });
    await idea.run();
    project.git('switch', '-c', 'feature/retry', 'HEAD~5');
    project.commit(WORK);
    project.git('switch', 'main');
    await idea.run({ onQuestion: approve });
    expect(seen).toContain('parley-deck/ideas/retry/FINAL.md');
    expect(seen.at(-1)).toContain('+unreviewed');
  });
});

describe('a project in a subfolder', () => {
  it('ships nothing that a hook stages outside it', async () => {
    const project = scratchRepository({ 'app/README.md': 'A project.\n', 'stamp.txt': '' });
    const stage = 'echo $$ | tee -a stamp.txt new.txt app/stamp.txt; git add -A';
    const format = 'echo tidy > app/scripted-change.txt';
    project.hook('pre-commit', `[ -d .git ] || { ${stage}; ${format}; }`);
    const idea = ideaIn(project.at('app'));

    expect((await idea.run({ onQuestion: approve })).status).toBe('complete');

    const touched = project.git('log', '--format=', '--name-only', 'main..feature/retry');
    expect(new Set(touched.split('\n'))).toEqual(
      new Set(['app/scripted-change.txt', 'app/stamp.txt']),
    );
    expect((await idea.verify()).violations).toEqual([]);
  });

  it('does not complete while its branch changes files outside it', async () => {
    const project = scratchRepository({ 'app/README.md': 'A project.\n' });
    const commit = 'git add new.txt; git -c core.hooksPath=/dev/null commit -qm Stamp';
    project.hook('post-commit', `[ -d .git ] || { touch new.txt; ${commit}; }`);
    const idea = ideaIn(project.at('app'));
    expect(await idea.run({ onQuestion: approve })).toMatchObject({
      status: 'paused',
      pause: { message: expect.stringContaining('outside app/') },
    });

    project.git('branch', '-f', 'feature/retry', 'feature/retry^');
    expect((await idea.run({ onQuestion: approve })).status).toBe('complete');
    expect(idea.turns).toEqual([...new Set(idea.turns)]);
    expect((await idea.verify()).violations).toEqual([]);
  });
});

describe('a complete idea', () => {
  let complete: Folder;
  beforeAll(async () => {
    complete = scratchRepository({ 'app/README.md': 'A project.\n' });
    complete.git('branch', 'upstream');
    const files = { 'retry.js': 'let tries = 1;\n', 'README.md': 'It retries.\n' };
    const idea = ideaIn(complete.at('app'), ({ turn, cwd = '' }) => {
      if (turn.kind !== 'implement') return undefined;
      expect(complete.at(cwd).list('parley-deck/')).toEqual(
        expect.arrayContaining(['parley-deck/COOPERATION.md', 'parley-deck/ideas/retry/FINAL.md']),
      );
      return { files };
    });
    await idea.run({ onQuestion: approve });
  });

  /** Runs git commands in a copy, where `edit FILE` commits a change, and verifies the idea. */
  async function after(commands: string) {
    const project = scratchFolder();
    fs.cpSync(complete.root, project.root, { recursive: true });
    for (const [verb = '', ...args] of commands.split('; ').map((it) => it.split(' '))) {
      if (verb === 'edit') project.commit({ [args.join()]: 'Edited.\n' });
      else project.git(verb, ...args);
    }
    const { violations, warnings } = await ideaIn(project.at('app')).verify();
    return { violations: JSON.stringify(violations), warnings: JSON.stringify(warnings) };
  }

  const MERGE = 'merge --no-edit feature/retry';
  const UPSTREAM = 'switch upstream; edit app/theirs.js';
  const SIDE = 'switch -c side; edit app/mine.js';
  const LATE = 'switch feature/retry; edit app/late.js; switch main';
  const DELETE = 'branch -D feature/retry';
  const REBASE = 'edit app/new.js; rebase main feature/retry; switch main';
  /** A checkout of the code with the whole record, as a pull request has it. */
  const DETACH = 'switch --detach feature/retry; merge --no-edit main';

  it.each([
    MERGE,
    `${MERGE}; edit app/retry.js; branch -d feature/retry`,
    `edit app/new.js; rebase main feature/retry; switch main; ${MERGE}`,
    `${UPSTREAM}; rebase upstream feature/retry; switch main; ${MERGE}`,
    `${UPSTREAM}; rebase upstream main; ${MERGE}`,
    `${UPSTREAM}; rebase upstream main; rebase upstream feature/retry; switch main; ${MERGE}`,
    `merge --squash feature/retry; commit -m Squash; merge -s ours --no-edit feature/retry`,
    `merge -s ours --no-edit feature/retry; cherry-pick feature/retry`,
    'edit app/new.js; switch feature/retry; merge --no-edit main',
    'switch feature/retry',
    `edit app/new.js; switch feature/retry; merge --no-edit main; switch main; merge --no-ff --no-edit feature/retry; ${DELETE}`,
    `${REBASE}; merge --no-ff --no-edit feature/retry; ${DELETE}`,
    `merge --squash feature/retry; commit -m Squash; ${DELETE}; edit app/retry.js`,
    `${SIDE}; ${MERGE}; switch main; merge --no-ff --no-edit side; ${DELETE}`,
    `${DETACH}; ${DELETE}`,
  ])('has no conflict and verifies after: %s', async (commands) => {
    const { violations, warnings } = await after(commands);
    expect(violations).toBe('[]');
    expect(warnings).not.toMatch(/arrive|compared|holds code/);
  });

  it.each([
    ['merge -s ours --no-edit feature/retry', 'The reviewed code did not arrive'],
    [
      'merge -s ours --no-edit feature/retry; branch -d feature/retry; edit app/README.md',
      'did not arrive',
    ],
    [
      'edit app/new.js; rebase main feature/retry; switch main; merge -s ours --no-ff --no-edit feature/retry',
      'did not arrive',
    ],
    [
      'edit app/new.js; switch feature/retry; merge -s ours --no-edit main; switch main',
      'undoes changes to app/new.js',
    ],
    [`${SIDE}; switch feature/retry; merge --no-edit side; switch side`, 'holds code'],
    [`${SIDE}; rebase side feature/retry; switch side`, 'holds code'],
    ['switch feature/retry; edit outside.js; switch main', 'outside app/'],
    [`${LATE}; ${MERGE}; ${DELETE}`, 'of feature/retry holds code'],
    [`${LATE}; ${MERGE}; branch -f feature/retry feature/retry^`, 'of feature/retry holds code'],
  ])('fails to verify after: %s', async (commands, violation) => {
    expect((await after(commands)).violations).toContain(violation);
  });

  it.each([
    ['branch -m feature/retry mine', 'cannot be compared'],
    [`${DELETE}; reflog expire --expire=now --all; gc -q --prune=now`, 'cannot be compared'],
    [`${DETACH}; edit app/late.js; ${DELETE}`, 'HEAD holds code'],
    [`${LATE}; switch --detach; merge -m Test feature/retry; ${DELETE}`, 'holds code'],
    [`${LATE}; ${REBASE}; merge --no-ff --no-edit feature/retry; ${DELETE}`, 'holds code'],
    [
      `${SIDE}; switch feature/retry; merge --no-edit side; switch main; merge --no-ff --no-edit feature/retry; ${DELETE}`,
      'holds code',
    ],
    [
      `switch -c feature/retry-2 feature/retry; edit app/next.js; switch main; ${MERGE}-2; ${DELETE}`,
      'holds code',
    ],
  ])('only warns of what it cannot tell after: %s', async (commands, warning) => {
    expect(await after(commands)).toEqual({
      violations: '[]',
      warnings: expect.stringContaining(warning),
    });
  });

  it('warns where a conflict was settled against one of its files', async () => {
    expect(await after('edit app/README.md; merge -X ours --no-edit feature/retry')).toEqual({
      violations: '[]',
      warnings: expect.stringContaining('left out app/README.md'),
    });
  });

  it('only warns of code from another branch if kickoff named no base', async () => {
    const project = scratchRepository();
    const idea = ideaIn(project);
    await idea.run({ ...withoutPin(project), onQuestion: approve });
    project.git('switch', '-c', 'side');
    project.commit(WORK);
    project.git('rebase', 'side', 'feature/retry');
    project.git('switch', 'side');
    const { violations, warnings } = await idea.verify();
    expect(violations).toEqual([]);
    expect(JSON.stringify(warnings)).toContain('may not be its base');
  });
});
