import { describe, expect, it } from '@jest/globals';
import { parseAddress } from '../../packages/adapters/src/forges/address.js';
import { FORGES } from '../../packages/adapters/src/forges/index.js';
import { forgeHttp } from '../../packages/adapters/src/forges/http.js';
import { findTokens } from '../../packages/adapters/src/forges/tokens.js';
import { githubEndpoints } from '../../packages/adapters/src/forges/github/github-api.js';
import { tokenOf, type Answer } from '../../packages/adapters/test/support/forge/fake-forge.js';
import {
  hostedProject,
  KINDS,
  pathWith,
} from '../../packages/adapters/test/support/forge/hosted.js';
import {
  design,
  kickOff,
  PROMPT,
  remark,
  SLUG,
} from '../../packages/adapters/test/support/forge/views.js';
import { scratchFolder } from '../../packages/adapters/test/support/repository.js';

it.each<[keyof typeof FORGES, string, string | undefined, Record<string, string>?]>([
  ['github', 'git@github.com:team/app.git', 'https://github.com team/app'],
  ['github', 'ssh://git@ssh.github.com:443/team/app', 'https://github.com team/app'],
  ['github', 'http://me:secret@www.GitHub.com/team/app/', 'https://github.com team/app'],
  ['github', 'https://code.example:8443/team/app.git', 'https://code.example:8443 team/app'],
  ['gitlab', 'git@gitlab.com:a/b/c/app.git', 'https://gitlab.com a/b/c/app'],
  [
    'gitlab',
    'ssh://git@example.com:2222/a/app',
    'https://example.com/lab a/app',
    { GITLAB_HOST: 'example.com/lab/' },
  ],
  ['github', 'git@gitlab.com:team/app.git', undefined],
  ['gitlab', '/srv/git/team/app.git', undefined],
  ['gitlab', 'file:///srv/team/app.git', undefined],
])('on %s, the remote %s is %s', (kind, url, expected, env = undefined) => {
  const address = parseAddress(FORGES[kind], url, env ?? {});
  expect(address && `${address.site} ${address.path}`).toBe(expected);
});

it.each([
  ['github.com', 'https://api.github.com', 'https://api.github.com/graphql'],
  ['corp.ghe.com', 'https://api.corp.ghe.com', 'https://api.corp.ghe.com/graphql'],
  ['code.example', 'https://code.example/api/v3', 'https://code.example/api/graphql'],
])('finds the API of %s', (host, rest, graphql) => {
  expect(githubEndpoints({ site: `https://${host}`, host, path: 'a/b' })).toEqual({
    rest,
    graphql,
  });
});

describe('a token', () => {
  const project = scratchFolder();
  // Like the real ones, these answer with the variable if it is set, whatever the host.
  const PATH = pathWith(project, {
    gh: '[ "$4" = known.example ] && echo stored || echo "$GH_ENTERPRISE_TOKEN"',
    glab: '[ "$5" = known.example ] && echo stored || echo "$GITLAB_TOKEN"',
  });
  const env = {
    PATH,
    GITHUB_TOKEN: 'public',
    GH_ENTERPRISE_TOKEN: 'enterprise',
    GITLAB_TOKEN: 'lab',
  };

  it.each<[keyof typeof FORGES, string, object, string | undefined]>([
    ['github', 'github.com', {}, 'public'],
    ['github', 'other.example', {}, undefined],
    ['github', 'other.example', { GH_HOST: 'other.example' }, 'enterprise'],
    ['github', 'known.example', {}, 'stored'],
    ['gitlab', 'gitlab.com', {}, 'lab'],
    ['gitlab', 'gitlab.com', { GITLAB_HOST: 'other.example' }, undefined],
    ['gitlab', 'other.example', {}, undefined],
    ['gitlab', 'known.example', {}, 'stored'],
  ])('for %s on %s with %j is %s', async (kind, host, more, expected) => {
    const address = { site: `https://${host}`, host, path: 'a/b' };
    expect((await findTokens(FORGES[kind], address, { ...env, ...more }))?.shared).toBe(expected);
  });

  it("of an agent's goes to no public service while the user has named a server of their own", async () => {
    const given = { CODEBERG_TOKEN: 'public', PLENUM_GITEA_TOKEN_A: 'own' };
    const address = { site: 'https://codeberg.org', host: 'codeberg.org', path: 'a/b' };
    const tokenWith = async (more: object) =>
      (await findTokens(FORGES.gitea, address, { ...given, ...more }))?.of('a');
    expect(await tokenWith({})).toBe('own');
    expect(await tokenWith({ GITEA_INSTANCE_URL: 'https://other.example' })).toBeUndefined();
  });

  it('follows no redirect to another host, and reaches no file', async () => {
    const [{ project, forge, connect }, other] = [
      await hostedProject('github'),
      await hostedProject('gitlab'),
    ];
    forge.fault = () => ({
      answer: [307, {}, { location: `${other.forge.origin}/lab/api/v4/user` }],
    });
    project.hook('pre-commit', 'env > "$HOME/hook-env"');
    const { warnings } = await (await kickOff(connect())).mirror(design());
    expect([warnings.join(), other.forge.log]).toEqual([
      expect.stringContaining('another host'),
      [],
    ]);
    const everything = project.at('..');
    expect(everything.list()).toContain('home/hook-env');
    expect(everything.list().filter((file) => everything.read(file).includes('token-of-'))).toEqual(
      [],
    );
  });
});

describe.each(KINDS)('before kickoff on %s', (kind) => {
  it('says what will need a person, and refuses a token that cannot write', async () => {
    const { project, forge, connect } = await hostedProject(kind);
    expect(await connect().forge?.preflight(SLUG)).toEqual([]);

    Object.assign(forge.settings, { mergeCommits: false, requiredApprovals: 2 });
    project.commit({ 'unpushed.txt': '' });
    const notes = (await connect().forge?.preflight(SLUG))?.join('\n');
    for (const word of ['lacks commits', 'approvals', 'a person must merge'])
      expect(notes).toContain(word);

    forge.settings.readOnly = true;
    await expect(connect().forge?.preflight(SLUG)).rejects.toMatchObject({
      code: 'FORGE_ACCESS',
      exitCode: 2,
    });
    const env = {
      ...project.env,
      GITHUB_TOKEN: tokenOf('nobody'),
      GITLAB_TOKEN: tokenOf('nobody'),
    };
    await expect(connect({ env }).forge?.preflight(SLUG)).rejects.toThrow(/Bad credentials/);
  });
});

it('refuses an unknown base and a branch that is taken, and works as a folder with no remote', async () => {
  const { project, connect } = await hostedProject('github');
  await expect(connect({ base: 'nope' }).forge?.preflight(SLUG)).rejects.toMatchObject({
    code: 'BASE_MISSING',
  });
  project.git('branch', `feature/${SLUG}`, project.commit({ 'mine.txt': '' }));
  await expect(connect().forge?.preflight(SLUG)).rejects.toMatchObject({ code: 'BRANCH_TAKEN' });
  project.git('remote', 'remove', 'origin');
  expect((await (await kickOff(connect())).preflight(SLUG)).join()).toContain('no git remote');
  expect(project.git('ls-files', 'parley-deck')).toBe(`parley-deck/${PROMPT}`);
});

describe('rate limits', () => {
  it('are waited out as stated, or for a minute, and writes are a second apart', async () => {
    const { forge, clock } = await hostedProject('gitlab');
    const reset = String(clock.now().getTime() / 1000 + 20);
    const answers: Answer[] = [
      [429, {}, { 'retry-after': '7' }],
      [403, {}, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset }],
      [403, { message: 'You have exceeded a secondary rate limit.' }],
    ];
    forge.fault = () => ({ answer: answers.shift() ?? [200, {}] });
    const send = forgeHttp({ origin: forge.origin, clock, spaceWrites: true });
    for (const method of ['POST', 'GET', 'POST']) await send(forge.origin, { method });
    expect(clock.waits).toEqual([7000, 13_000, 60_000, 1000]);
  });

  it('that last long hold up no turn, and nothing is sent until they end', async () => {
    const { forge, clock, connect } = await hostedProject('github');
    const { mirror, links } = await kickOff(connect());
    forge.log.length = 0;
    forge.fault = () => ({ answer: [429, {}, { 'retry-after': '1800' }] });
    expect((await mirror(design())).warnings.join()).toContain('another 30 min');
    forge.fault = undefined;
    await mirror(design({ remarks: [remark('k', 'a', 'accept')] }), true);
    expect([clock.waits, forge.log.length]).toEqual([[], 1]);
    await clock.sleep(1_800_000);
    await mirror(design());
    expect(links(SLUG).design).toMatch(/pull\/1$/);
  });
});
