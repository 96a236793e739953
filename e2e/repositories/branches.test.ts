import { describe, expect, it } from '@jest/globals';
import { openRun, parley, planParley, type ParleyOptions } from '@plenum/adapters/library';
import { scriptedParticipant, type ParleyScript } from '@plenum/adapters/testing';
import { KINDS } from '../../packages/adapters/test/support/forge/hosted.js';
import { hostedDeck } from '../../packages/adapters/test/support/forge/whole-idea.js';
import { scratchRepository, type Folder } from '../../packages/adapters/test/support/repository.js';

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
