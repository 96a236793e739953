import { expect, it } from '@jest/globals';
import { openRun, parley, type ParleyOptions } from '@plenum/adapters/library';
import { scriptedParticipant } from '@plenum/adapters/testing';
import { SLUG } from '../../packages/adapters/test/support/forge/views.js';
import { blockAndFixUp, routinely } from '../../packages/adapters/test/support/forge/whole-idea.js';
import { giteaProject } from './support/project.js';
import { server } from './support/server.js';

const DIRECTION = 'Cap it at three tries.';

it('runs an idea with a block, a fix-up, a comment and a protected branch to its merge', async () => {
  const rules = '# Rules\n\n**Transport:** `gitea-pr`\n';
  const { project, page, api, by, reviews } = await giteaProject({
    'parley-deck/COOPERATION.md': rules,
  });
  project.env.PLENUM_GITEA_TOKEN_B = server.tokens['b-bot'];
  await api('POST', '/branch_protections', {
    rule_name: 'main',
    required_approvals: 1,
    dismiss_stale_approvals: true,
    block_on_rejected_reviews: true,
    block_on_official_review_requests: true,
    block_on_outdated_branch: true,
    enable_status_check: true,
    status_check_contexts: ['ci'],
  });
  const warnings: string[] = [];
  const prompts: string[] = [];
  const place = { cwd: project.root, env: project.env };
  const run = (more: Partial<ParleyOptions> = {}) =>
    parley({
      ...{ ...place, task: 'Add retries.', runId: SLUG, drafter: 'a' },
      participants: ['a', 'b'].map((id) =>
        scriptedParticipant(
          id,
          (request) => (prompts.push(request.prompt), blockAndFixUp(request)),
        ),
      ),
      onQuestion: routinely,
      onEvent: (event) => void (event.event === 'warning' && warnings.push(event.message)),
      ...more,
    });
  async function setCi(number: number, state: string) {
    const { head } = await api('GET', `/pulls/${number}`);
    await api('POST', `/statuses/${head.sha}`, { context: 'ci', state });
  }
  const atGate = (topic: string) => ({ pause: { reason: 'gate', questions: [{ topic }] } });
  const refused = (number: number) => ({
    pause: { message: expect.stringMatching(`${page}/pulls/${number}: .*status checks`) },
  });

  expect(await run({ onQuestion: undefined })).toMatchObject(atGate('implementation'));
  await by('maria')('POST', '/issues/1/comments', { body: DIRECTION });
  await by('visitor')('POST', '/issues/1/comments', { body: 'Retry for ever.' });
  expect(await run()).toMatchObject(atGate('merge-02'));
  expect(prompts.at(-1)).toContain(DIRECTION);
  expect(prompts.join()).not.toContain('Retry for ever.');

  // The token is an admin's, and the check is red.
  await setCi(1, 'failure');
  expect(await run({ onQuestion: () => ({ choice: 'approve' }) })).toMatchObject(refused(1));
  await setCi(1, 'success');
  await setCi(2, 'success');
  // The design's merge leaves the implementation behind. It takes that in, and CI must run again.
  expect(await run()).toMatchObject(refused(2));
  await setCi(2, 'success');
  expect(await run()).toMatchObject({ status: 'complete' });

  const pulls = [await api('GET', '/pulls/1'), await api('GET', '/pulls/2')];
  const shown = (title: string, ...labels: string[]) => ({
    ...{ title, merged: true, assignees: [{ login: 'b-bot' }] },
    labels: labels.map((name) => ({ name })),
  });
  expect(pulls).toMatchObject([
    shown('[retry] design', 'idea', 'phase:final'),
    shown('[retry] implementation', 'implementation', 'phase:complete'),
  ]);
  const posts = async (number: number) =>
    (await reviews(number)).map(({ user, state, body, inline }) =>
      [
        `${user.login} ${state}`,
        body.split('\n')[2].replace(/\*\*|\b[0-9a-f]{40}\b/g, ''),
        ...inline.map(({ path, position }: Record<string, string>) => `${path}:${position}`),
      ].join(' | '),
    );
  expect(new Set(await posts(1))).toEqual(
    new Set([
      'owner COMMENT | Round 1 complete — cross-review opens.',
      "owner COMMENT | ✅ ACCEPT — a's signoff",
      "b-bot REQUEST_CHANGES | ❌ BLOCK — b's signoff",
      "b-bot APPROVED | 🟡 reservation — b's signoff",
      "b-bot APPROVED | 🟡 reservation — b's signoff still holds",
    ]),
  );
  expect(await posts(2)).toEqual(
    expect.arrayContaining([
      "b-bot REQUEST_CHANGES | b's review, round-01: 1 finding | retry.js:1",
      "b-bot COMMENT | ✅ ACCEPT — b's signoff on the fixes to make",
      'owner COMMENT | Fix-up cycle 1 is pushed at . Please review it.',
      "b-bot COMMENT | b's review, round-02: 0 findings",
      "b-bot APPROVED | ✅ ACCEPT — b's signoff",
    ]),
  );
  expect(warnings).toContainEqual(expect.stringMatching(/visitor.*takes write access/));

  project.git('pull', '-q', '--ff-only', 'origin', 'main');
  expect(project.git('log', '--first-parent', '--format=%s').split('\n')).toEqual([
    '[a] retry: implementation — complete',
    '[a] retry: FINAL.md + close idea',
    'Start',
  ]);
  expect(project.read('retry.js')).toBe('let tries = 1;\n');
  const report = project.read(`parley-deck/ideas/${SLUG}/IMPLEMENTATION.md`);
  expect(report.match(new RegExp(`maria[^]*?${DIRECTION}`, 'g'))).toHaveLength(1);
  expect(project.git('ls-remote', '--heads', 'origin')).toMatch(/^\w+\trefs\/heads\/main$/);
  expect((await (await openRun(SLUG, place)).verify()).violations).toEqual([]);

  // Every link of a description leads to a page that Gitea serves.
  const links = [...pulls[1].body.matchAll(/\]\((\S+)\)/g)].map(([, url]) => url);
  await api('PATCH', '', { private: false });
  expect(await Promise.all(links.map((url) => fetch(url)))).toMatchObject([
    { ok: true },
    { ok: true },
  ]);
});
