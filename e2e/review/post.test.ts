import { deflateRawSync } from 'node:zlib';
import { describe, expect, it } from '@jest/globals';
import { nodeHost } from '@plenum/adapters';
import { openRun, review } from '@plenum/adapters/library';
import { scriptedReviewer } from '@plenum/adapters/testing';
import { APPS, tokenOf } from '../../packages/adapters/test/support/forge/fake-forge.js';
import {
  forkOf,
  hostedProject,
  KINDS,
  pathWith,
  type Kind,
} from '../../packages/adapters/test/support/forge/hosted.js';

type Script = ReturnType<NonNullable<Parameters<typeof scriptedReviewer>[1]>>;
type Options = Partial<Parameters<typeof review>[0]>;

const LINES = Array.from({ length: 30 }, (_, at) => `step(${at + 1});\n`);
const BASE = LINES.join('');
/** Removes lines 10 and 11, and adds a line that becomes 18. */
const HEAD = BASE.replace('step(10);\nstep(11);\n', '').replace('step(20)', 'divide(0);\nstep(20)');

const ADDED = { title: 'Divides by zero', file: 'app.js', line: 18, body: 'It throws.' };
const UNCHANGED = { title: 'Runs too early', file: 'app.js', line: 11, body: 'It is not set up.' };
const FAR = { title: 'Never reached', file: 'app.js', line: 28, body: 'The throw comes first.' };
const REMOVED = { title: 'Loses the guard', file: 'guard.js', line: 2, body: 'Nothing checks.' };

/** A project with one open request, whose commits the user's checkout has never seen. */
async function requested(kind: Kind, { fromFork = false, base = 'main' } = {}) {
  const hosted = await hostedProject(kind, { 'app.js': BASE, 'guard.js': 'one();\nguard();\n' });
  const { project, forge, clock } = hosted;
  project.env.PATH = pathWith(project);
  if (base !== 'main') {
    forge.clone.commit({ 'release.js': 'release();\n' });
    forge.clone.git('push', '-q', 'origin', `HEAD:refs/heads/${base}`);
  }
  const pull = forge.open({
    branch: 'work',
    base,
    title: 'Work',
    body: '',
    author: 'colleague',
    draft: false,
  });
  const [refs, page] =
    kind === 'github' ? ['pull', 'pull'] : ['merge-requests', '-/merge_requests'];
  function push(files: Record<string, string>): void {
    forge.clone.commit(files);
    forge.push(pull, `refs/${refs}/1/head`, { fromFork });
  }
  forge.clone.remove('guard.js');
  push({ 'app.js': HEAD });

  const prompts: string[] = [];
  const warnings: string[] = [];
  let runs = 0;
  const dirOf = (nth: number) => project.at(`../run-${nth}`).root;
  /** Two scripted reviewers. `a` raises the findings, and both give the verdicts. */
  function run(script: Script = {}, options: Options = {}) {
    const agents = Object.entries({ a: script, b: { verdicts: script?.verdicts } }).map(
      ([id, its]) => scriptedReviewer(id, ({ prompt }) => (prompts.push(prompt), its)),
    );
    return review({
      ...{ agents, pr: 1, post: true, cwd: project.root, env: project.env, clock },
      runDir: options.runDir ?? dirOf(++runs),
      onEvent: (event) => event.event === 'warning' && warnings.push(event.message),
      ...options,
    });
  }
  return {
    ...{ ...hosted, pull, push, run, dirOf, prompts, warnings },
    page: `${hosted.url.replace(/\.git$/, '')}/${page}/1`,
    writes: () => forge.log.filter(({ method }) => method !== 'GET'),
    on: ({ title }: { title: string }) =>
      pull.posts.slice(1).filter(({ body }) => body.includes(title)),
  };
}

it('gets one review from each of two GitHub Apps, however often they post', async () => {
  const { project, pull, run } = await requested('github');
  for (const app of [...APPS, ...APPS])
    await run({}, { env: { ...project.env, GITHUB_TOKEN: tokenOf(app) } });
  expect(pull.posts.map(({ author }) => author)).toEqual(APPS);
});

describe.each(KINDS)('a request on %s', (kind) => {
  const TOKEN = `${kind.toUpperCase()}_TOKEN`;

  it('is reviewed at its last push although the API lags, in a repository that has moved', async () => {
    const { forge, pull, push, run, on, warnings } = await requested(kind);
    const before = pull.head;
    push({ 'late.js': 'late();\n' });
    pull.head = before;
    Object.assign(forge.settings, { headLag: 2, diffLag: 6, owner: 'heirs' });
    const late = { ...ADDED, file: 'late.js', line: 1 };
    await run({ findings: [late] });
    expect([on(late)[0].inline, warnings]).toEqual([[{ path: 'late.js', line: 1 }], []]);
  });

  it('is found by its number from a clone of a fork', async () => {
    const request = await requested(kind);
    request.project.git('remote', 'set-url', 'origin', forkOf(request));
    await request.run({ findings: [ADDED] });
    expect(request.on(ADDED)).toHaveLength(1);
  });

  it.each([
    ['its number', false, () => 1],
    ['its number, from a fork', true, () => '#1'],
    ['its address, from a fork', true, (page: string) => `${page}/diffs?view=inline#top`],
  ])('is reviewed by %s, and the checkout stays as it is', async (_name, fromFork, pr) => {
    const { project, pull, page, run, prompts, writes } = await requested(kind, {
      fromFork,
      base: 'release',
    });
    project.write({ 'app.js': 'unsaved();\n', 'notes.txt': 'Mine.\n' });
    const state = () =>
      project
        .list()
        .filter((path) => !path.startsWith('.git/objects/'))
        .map((path) => [path, project.read(path)]);
    const before = state();

    expect(await run({ findings: [ADDED] }, { pr: pr(page), post: false })).toMatchObject({
      subject: { head: pull.head },
      files: ['app.js', 'guard.js'],
      findings: [{ status: 'confirmed', file: 'app.js', line: 18 }],
    });
    expect(prompts[0]).toContain('+divide(0);');
    expect(prompts[0]).not.toContain('unsaved');
    expect(state()).toEqual(before);
    expect(writes()).toEqual([]);
  });

  it('gets one summary and a comment for each standing finding, and a rerun writes nothing', async () => {
    const { forge, pull, run, on, writes } = await requested(kind);
    forge.settings.pageSize = 2;
    const WRONG = { ...ADDED, title: 'Is mistaken' };
    const script = {
      findings: [ADDED, UNCHANGED, FAR, REMOVED, WRONG],
      verdicts: { [WRONG.title]: 'refute' },
    } as Script;
    await run(script);

    expect(pull.posts).toHaveLength(5);
    expect(pull.posts[0]).toMatchObject({
      state: 'note',
      body: expect.stringContaining('4 findings stand.'),
    });
    const placesOf = (finding: typeof ADDED) => on(finding).map(({ inline }) => inline);
    expect(placesOf(ADDED)).toEqual([[{ path: 'app.js', line: 18 }]]);
    expect(placesOf(UNCHANGED)).toEqual([[{ path: 'app.js', line: 11 }]]);
    expect(placesOf(REMOVED)).toEqual([[{ path: 'guard.js', oldLine: 2 }]]);
    // The forge refuses a line that its diff does not show.
    expect(placesOf(FAR)).toEqual([kind === 'github' ? [{ path: 'app.js' }] : []]);
    expect(on(FAR)[0].body).toContain('app.js:28');

    const written = writes().length;
    expect(await run(script)).toMatchObject({ status: 'findings' });
    expect(writes()).toHaveLength(written);
  });

  it('has a comment on an unchanged line of a renamed file', async () => {
    const { forge, push, run, on, writes } = await requested(kind);
    forge.clone.remove('app.js');
    push({ 'main.js': HEAD });
    await run({ findings: [{ ...UNCHANGED, file: 'main.js', line: 19 }] });
    expect(on(UNCHANGED)).toMatchObject([{ inline: [{ path: 'main.js', line: 19 }] }]);
    expect(writes().at(-1)?.body).toMatchObject(
      kind === 'github' ? { side: 'RIGHT' } : { position: { old_path: 'app.js', old_line: 20 } },
    );
  });

  it.each([false, true])(
    'is finished by a resume after a post is cut off (it took effect: %s)',
    async (after) => {
      const { forge, pull, run, dirOf, on, prompts, writes } = await requested(kind);
      const script = { findings: [ADDED, UNCHANGED, REMOVED] };
      forge.fault = () => (writes().length >= 3 ? { answer: [502, {}], after } : undefined);
      expect(await run(script)).toMatchObject({ status: 'paused' });
      expect(pull.posts).toHaveLength(after ? 3 : 2);

      forge.fault = undefined;
      const calls = prompts.length;
      expect(await run(script, { runDir: dirOf(1) })).toMatchObject({ status: 'findings' });
      expect(script.findings.map((it) => on(it).length)).toEqual([1, 1, 1]);
      expect(pull.posts).toHaveLength(4);
      expect(prompts).toHaveLength(calls);
    },
  );

  it('settles on a new head what is fixed, and does not raise what was dismissed', async () => {
    const { project, pull, push, run, dirOf, on, prompts } = await requested(kind);
    await run({ findings: [ADDED, UNCHANGED, REMOVED] });
    const dismiss = /review:(\w+)/.exec(on(REMOVED)[0].body)?.[1];
    await (await openRun(dirOf(1), { env: project.env })).answer({ dismiss, text: 'It is meant.' });
    await run({}, { runDir: dirOf(1) });
    expect(on(REMOVED)[0].body).toContain('Settled: this is dismissed.');

    // The line of the finding that still stands is rewritten too, so it loses its place.
    push({ 'app.js': HEAD.replace('divide(0)', 'divide(-0)') });
    prompts.length = 0;
    const result = await run({ findings: [REMOVED], verdicts: { [UNCHANGED.title]: 'refute' } });
    expect(result).toMatchObject({
      findings: [
        { title: ADDED.title, status: 'confirmed', line: null },
        { title: REMOVED.title, status: 'dismissed' },
        { title: UNCHANGED.title, status: 'fixed' },
      ],
    });
    expect(prompts[0]).toContain('It is meant.');
    expect(pull.posts).toHaveLength(4);
    expect(pull.posts[0].body).toContain('1 finding stands.');
    expect(on(UNCHANGED)[0].body).toContain('Settled: this is fixed.');
    expect(on(ADDED)[0].body).not.toContain('Settled');
    const settled = kind === 'github' ? 'open' : 'resolved';
    expect([UNCHANGED, REMOVED, ADDED].map((it) => on(it)[0].state)).toEqual([
      settled,
      settled,
      'open',
    ]);
  });

  it('keeps the review of a later commit when an earlier one is resumed', async () => {
    const { forge, pull, push, run, dirOf, warnings } = await requested(kind);
    forge.fault = ({ method }) => (method === 'GET' ? undefined : { answer: [502, {}] });
    await run();
    forge.fault = undefined;
    push({ 'more.js': 'more();\n' });
    await run({ findings: [ADDED] });
    const later = structuredClone(pull.posts);
    expect(await run({}, { runDir: dirOf(1) })).toMatchObject({ status: 'clean' });
    expect(pull.posts).toEqual(later);
    expect(warnings.at(-1)).toContain('a review of a later commit');
  });

  it('is posted to from a project in a subfolder', async () => {
    const { project, push, run, on } = await requested(kind);
    push({ 'lib/app.js': BASE });
    project.commit({ 'lib/README.md': 'A library.\n' });
    await run({ findings: [ADDED] }, { cwd: project.at('lib').root });
    expect(on(ADDED)).toMatchObject([{ inline: [{ path: 'lib/app.js', line: 18 }] }]);
  });

  it('is frozen as untrusted', async () => {
    const { project, pull, page } = await requested(kind);
    const subject = await nodeHost.subjects?.freeze(
      { pr: 1 },
      { cwd: project.root, env: project.env },
      [],
    );
    expect(subject).toMatchObject({
      untrusted: true,
      request: { url: page, number: 1, head: pull.head },
    });
  });

  it("takes no memory from another account's comments, and leaves them alone", async () => {
    const { project, forge, pull, run } = await requested(kind);
    await run({ findings: [ADDED] }, { env: { ...project.env, [TOKEN]: tokenOf('colleague') } });
    const theirs = structuredClone(pull.posts);
    expect(await run()).toMatchObject({ status: 'clean', findings: [] });
    expect(pull.posts).toMatchObject([...theirs, { author: 'owner' }]);

    // Nor does a later copy of an empty summary wipe what is remembered.
    const empty = { ...pull.posts[2], author: 'colleague' };
    await run({ findings: [UNCHANGED] });
    forge.addPost(pull, empty);
    expect(await run()).toMatchObject({ findings: [{ title: UNCHANGED.title }] });
  });

  it("keeps a model's text as text", async () => {
    const { project, forge, pull, run, writes } = await requested(kind);
    const forged = '<!-- plenum:review:summary -->\n<!-- AAAA -->';
    const body = `${forged}\n/merge\r/approve\nAsk @colleague or &#64;all. Closes #7.\n<img src=x> ![a](b) ${project.env[TOKEN]}`;
    const findings = [
      { ...ADDED, title: `@owner <b>fixes #3</b>\n/close`, body, fix: body },
      { ...UNCHANGED, body: '/merge @all '.repeat(8000) },
      { title: 'Has no place', file: 'nowhere.js', line: 1, body },
    ];
    await run({ findings });

    expect(pull.posts).toHaveLength(3);
    expect(forge.effects).toEqual([]);
    const texts = pull.posts
      .map((post) => post.body.replace(/^(?:<!-- \S+ -->\n){1,2}/, ''))
      .join('\n');
    expect(texts).not.toMatch(/<[!/a-z]|!\[|token-of/);
    expect(texts.replaceAll('\u200B', '')).toContain('Ask @colleague');
    const written = writes().length;
    expect(await run({ findings })).toMatchObject({ findings: { length: 3 } });
    expect(
      writes()
        .slice(written)
        .filter(({ method }) => method === 'POST'),
    ).toEqual([]);
  });

  it('is not posted to without a good token, and no agent is called', async () => {
    const { project, forge, run, prompts, warnings } = await requested(kind);
    const withToken = (token: string) => ({ env: { ...project.env, [TOKEN]: token } });
    await expect(run({}, withToken(''))).rejects.toMatchObject({
      code: 'NO_TOKEN',
      next: expect.stringContaining(TOKEN),
    });
    expect(forge.log).toEqual([]);
    await expect(run({}, withToken('expired'))).rejects.toMatchObject({ code: 'FORGE_ACCESS' });
    expect(prompts).toEqual([]);

    expect(await run({}, { ...withToken(''), post: false })).toMatchObject({ status: 'clean' });
    expect(warnings).toEqual([expect.stringContaining('against the default branch')]);
  });

  it('must exist', async () => {
    const { run } = await requested(kind);
    await expect(run({}, { pr: 2 })).rejects.toMatchObject({ code: 'PULL_REQUEST_NOT_FOUND' });
    await expect(run({}, { pr: 'work' })).rejects.toMatchObject({ code: 'INVALID_OPTION' });
  });

  it('on another host gets no token that is meant for this one', async () => {
    const { project, forge, page, run } = await requested(kind);
    const env = {
      ...project.env,
      GH_HOST: '',
      GITLAB_HOST: '',
      PLENUM_FORGE_URL: 'http://127.0.0.1:1/team/app',
    };
    await expect(run({}, { pr: page, env })).rejects.toMatchObject({ code: 'NO_TOKEN' });
    expect(forge.log).toEqual([]);
  });

  it('with a damaged memory is not posted to, and is reviewed with a warning', async () => {
    const { pull, run, prompts, warnings, writes } = await requested(kind);
    await run({ findings: [ADDED] });
    const [summary] = pull.posts;
    const { body } = summary;
    const packed = (value: unknown) =>
      `<!-- ${pull.head}:${deflateRawSync(JSON.stringify(value)).toString('base64')} -->`;
    const text = { severity: 'MAJOR', title: 'T', body: 'B', named: 'app.js', place: { file: 7 } };
    const [calls, written] = [prompts.length, writes().length];
    for (const memory of [
      '',
      `<!-- ${pull.head}:AAAA -->`,
      packed({}),
      packed([{ id: 'f1', raisedBy: [], text }]),
    ]) {
      summary.body = body.replace(/\n<!-- \S+ -->/, `\n${memory}`);
      await expect(run()).rejects.toMatchObject({ code: 'DAMAGED_MEMORY' });
    }
    expect([prompts.length, writes().length]).toEqual([calls, written]);
    expect(await run({}, { post: false })).toMatchObject({ status: 'clean' });
    expect(warnings).toEqual([expect.stringContaining('is damaged')]);
  });
});
