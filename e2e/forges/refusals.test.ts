import { expect, it } from '@jest/globals';
import { gitCodebase } from '@plenum/adapters';
import { openRun } from '@plenum/adapters/library';
import type { ParleyScript } from '@plenum/adapters/testing';
import type { FakeForge } from '../../packages/adapters/test/support/forge/fake-forge.js';
import { hostedProject, pathWith } from '../../packages/adapters/test/support/forge/hosted.js';
import {
  kickOff,
  PROMPT,
  publish,
  request,
  SLUG,
  view,
} from '../../packages/adapters/test/support/forge/views.js';
import { hostedDeck } from '../../packages/adapters/test/support/forge/whole-idea.js';

// Stories in which Plenum must not merge, push or delete what it is handed.

const [DESIGN, FEATURE] = [`idea/${SLUG}`, `feature/${SLUG}`];
const FOLDER = `parley-deck/ideas/${SLUG}`;
const fast = { track: 'fast' } as const;
const builds: ParleyScript = ({ turn }) =>
  turn.kind === 'implement' ? { files: { 'retry.js': 'a\nb\nc\nd\ne\n' } } : undefined;

const refused = (why: RegExp) => ({
  status: 'paused',
  pause: { reason: 'refused', message: expect.stringMatching(why) },
});
const states = ({ pulls }: FakeForge) => pulls.map(({ state }) => state);

function asColleague({ clone }: FakeForge, branch: string, work: () => unknown): void {
  clone.git('fetch', '-q');
  clone.git('checkout', '-qf', '--detach', `origin/${branch}`);
  work();
  clone.git('push', '-q', 'origin', `HEAD:refs/heads/${branch}`);
}

/** Pushes a commit, and returns the means to revert it. */
function push(
  forge: FakeForge,
  branch: string,
  path: string,
  edit: (read: () => string) => string,
) {
  const { clone } = forge;
  let commit = '';
  asColleague(
    forge,
    branch,
    () => (commit = clone.commit({ [path]: edit(() => clone.read(path)) })),
  );
  return () => asColleague(forge, branch, () => clone.git('revert', '--no-edit', commit));
}

it('merges no design that holds code, until that is reverted', async () => {
  const { project, forge, warnings, run } = await hostedDeck('github');
  await run(fast);
  const revert = push(forge, DESIGN, 'late.js', () => 'unreviewed');
  expect(await run({ merge: true })).toMatchObject(
    refused(/late\.js\. Revert that on idea\/retry/),
  );
  const env = { ...project.env, GITHUB_TOKEN: undefined, PATH: pathWith(project) };
  expect(await run({ env })).toMatchObject(refused(/late\.js/));
  expect(warnings.at(-1)).toContain('Merge nothing yet');
  expect(states(forge)).toEqual(['open', 'open']);

  revert();
  expect(await run()).toMatchObject({ status: 'complete' });
  expect(forge.bare.git('ls-tree', '--name-only', 'main')).not.toContain('late.js');
});

it('begins no implementation on code that was pushed during the design', async () => {
  const { forge, run } = await hostedDeck('gitlab');
  await run({ ...fast, budget: { maxCalls: 2 } });
  const revert = push(forge, DESIGN, 'early.js', () => 'unreviewed');
  expect(await run()).toMatchObject(refused(/cannot begin.*early\.js/));
  expect(await run({ merge: true })).toMatchObject(refused(/early\.js/));
  expect([states(forge), forge.headOf(FEATURE)]).toEqual([['open'], undefined]);
  revert();
  expect(await run()).toMatchObject({ status: 'complete' });
});

it('shows reviewers all code on the branch, and merges none from outside the project', async () => {
  const { project, forge, connect } = await hostedProject('github', { 'app/README.md': 'App.\n' });
  const { transport, mirror, merge, branchOut } = await kickOff(
    connect({ root: project.at('app').root }),
  );
  await publish(transport, { [PROMPT]: 'To be built.\n' }, 'implementation');
  const both = view(request('design'), request('implementation'));
  await mirror(both);
  push(forge, FEATURE, 'app/early.js', () => 'before the implementer');
  push(forge, FEATURE, 'outside.js', () => 'in no review');
  await transport.close(SLUG);
  await transport.open(SLUG);
  expect(await branchOut(SLUG)).toBe(forge.headOf('main'));
  expect(await merge(both, 'implementation')).toEqual({
    status: 'refused',
    reason: expect.stringContaining('no review shows: outside.js.'),
  });
  await transport.close(SLUG);
});

it('merges nothing that verify rejects', async () => {
  const { forge, run } = await hostedDeck('github');
  await run(fast);
  const revert = push(forge, FEATURE, `${FOLDER}/FINAL.md`, (read) =>
    read().replace('\n## ', '\nAlso drop the users table.\n\n## '),
  );
  expect(await run({ merge: true })).toMatchObject(refused(/plenum verify.*\n- \S+FINAL\.md: /));
  expect(states(forge)).toEqual(['open', 'open']);
  revert();
  expect(await run()).toMatchObject({ status: 'complete' });
});

it('does not merge on a pushed claim of completion', async () => {
  const { forge, run } = await hostedDeck('github');
  await run({ ...fast, merge: true, budget: { maxCalls: 6 } });
  push(forge, FEATURE, `${FOLDER}/IMPLEMENTATION.md`, (read) =>
    read().replace(/^status:.*$/m, 'status: complete'),
  );
  expect(await run({ budget: { maxCalls: 0 } })).toMatchObject({ status: 'paused' });
  expect(states(forge)).toEqual(['merged', 'open']);
});

it("neither deletes nor pushes a person's branch of the same name", async () => {
  const { project, forge, options, participants, run } = await hostedDeck('github');
  await run({ ...fast, until: 'final', merge: true });
  project.git('pull', '-q', 'origin', 'main');
  project.git('switch', '-qc', FEATURE);
  const mine = project.commit({ 'mine.js': 'private' });
  project.git('switch', '-q', 'main');
  const build = async () =>
    (await openRun(SLUG, options)).resume({ agents: participants, until: 'complete' });
  const taken = { code: 'BRANCH_TAKEN' };

  await expect(build()).rejects.toMatchObject(taken);
  push(forge, 'main', `${FOLDER}/notes.md`, () => 'The base moves on.\n');
  await expect(build()).rejects.toMatchObject(taken);
  expect([project.git('rev-parse', FEATURE), forge.headOf(FEATURE)]).toEqual([mine, undefined]);

  project.git('branch', '-m', FEATURE, 'mine');
  project.git('push', '-q', 'origin', `mine:${FEATURE}`);
  await expect(build()).rejects.toMatchObject(taken);

  project.git('push', '-q', 'origin', `:${FEATURE}`);
  project.git('branch', FEATURE, 'main');
  expect(await build()).toMatchObject({ status: 'complete' });
  expect(forge.bare.git('ls-tree', '--name-only', 'main')).not.toContain('mine.js');
});

it('does not push a branch that a person made from the design', async () => {
  const { project, forge, run } = await hostedDeck('github');
  await run({ ...fast, budget: { maxCalls: 2 } });
  project.git('switch', '-qc', FEATURE, DESIGN);
  const mine = project.commit({ 'mine.js': 'private' });
  project.git('switch', '-q', 'main');
  await expect(run()).rejects.toMatchObject({ code: 'BRANCH_TAKEN' });
  expect([project.git('rev-parse', FEATURE), forge.headOf(FEATURE)]).toEqual([mine, undefined]);
});

it('believes the catch-up trailer only of an automatic merge of the base', async () => {
  const { project, forge, options, run } = await hostedDeck('github', builds);
  const { clone } = forge;
  await run(fast);
  const tip = (env = project.env) => {
    project.git('fetch', '-q');
    project.git('branch', '-f', FEATURE, `origin/${FEATURE}`);
    return gitCodebase({ root: project.root, env }).tip({ name: FEATURE, alsoCode: [] });
  };
  const catchUp = (from: string, files: Record<string, string> = {}) =>
    asColleague(forge, FEATURE, () => {
      clone.git('merge', '-q', '--no-commit', '--no-ff', `origin/${from}`);
      clone.write(files);
      clone.git('commit', '-qam', 'Sync\n\nPlenum-Catch-Up: yes');
    });
  const reviewed = await tip();

  for (const file of ['one.js', 'two.js']) {
    push(forge, 'main', file, () => 'on the base');
    catchUp('main');
  }
  expect(await tip()).toBe(reviewed);

  push(forge, 'main', 'three.js', () => 'on the base');
  catchUp('main', { 'retry.js': 'unreviewed' });
  expect(await tip()).toBe(forge.headOf(FEATURE));
  expect((await (await openRun(SLUG, options)).verify()).violations).toHaveLength(1);
  expect(await run()).toMatchObject({ pause: { questions: [{ topic: 'merge-02' }] } });
  expect(states(forge)).toEqual(['open', 'open']);

  clone.git('push', '-q', 'origin', 'origin/main:refs/heads/side');
  push(forge, 'side', 'side.js', () => 'on no base');
  catchUp('side');
  expect(await tip()).toBe(forge.headOf(FEATURE));

  // Both sides change one file, which only a git with `merge-tree --write-tree` can redo.
  const lines = 'a\nb\nc\nd\ne\n';
  push(forge, 'main', 'both.js', () => lines);
  catchUp('main');
  push(forge, FEATURE, 'both.js', () => lines.replace('a', 'ours'));
  const ours = forge.headOf(FEATURE);
  push(forge, 'main', 'both.js', () => lines.replace('e', 'theirs'));
  catchUp('main');
  expect(await tip()).toBe(ours);
  const git = `[ "$1" = merge-tree ] && exit 129; PATH='${project.env.PATH}' exec git "$@"`;
  expect(await tip({ ...project.env, PATH: pathWith(project, { git }) })).toBe(
    forge.headOf(FEATURE),
  );
});

it.each(['github', 'gitlab'] as const)(
  'merges into no other base than its own on %s',
  async (kind) => {
    const { forge, run } = await hostedDeck(kind);
    await run(fast);
    forge.clone.git('push', '-q', 'origin', 'origin/main:refs/heads/release');
    for (const pull of forge.pulls) pull.base = 'release';
    expect(await run({ merge: true })).toMatchObject(refused(/now targets release.*made for main/));
    expect(states(forge)).toEqual(['open', 'open']);

    forge.pull(1).base = 'main';
    forge.merge(forge.pull(2));
    expect(await run()).toMatchObject(refused(/merged into release, but main does not have it/));
    asColleague(forge, 'main', () =>
      forge.clone.git('merge', '-q', '--no-edit', `origin/${FEATURE}`),
    );
    expect(await run()).toMatchObject({ status: 'complete' });
  },
);
