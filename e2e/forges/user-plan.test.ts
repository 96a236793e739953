import { expect, it } from '@jest/globals';
import { openRun } from '@plenum/adapters/library';
import { KINDS } from '../../packages/adapters/test/support/forge/hosted.js';
import { SLUG } from '../../packages/adapters/test/support/forge/views.js';
import { hostedDeck, onShow } from '../../packages/adapters/test/support/forge/whole-idea.js';

it.each(KINDS)("builds the user's plan on %s, and merges it in no agent's name", async (kind) => {
  const { forge, options, run } = await hostedDeck(kind);
  expect((await run({ task: 'Retry.', plan: '- [ ] Stop after 3 tries.' })).status).toBe('paused');
  const idea = await openRun(SLUG, options);
  await expect(idea.approve({ note: 'Too late.' })).rejects.toThrow('Nobody would read a note');
  await idea.approve();

  const [design] = onShow(forge);
  expect(design).toMatchObject({ state: 'merged', labels: ['idea', 'phase:final'] });
  expect(design.posts.toSorted()).toEqual([
    expect.stringContaining("✅ ACCEPT — a's signoff"),
    expect.stringContaining("✅ ACCEPT — b's signoff"),
  ]);
  expect(forge.bare.git('log', '--first-parent', '--format=%s', 'main')).toContain(
    '[plenum] retry: FINAL.md + close idea',
  );
  expect((await idea.verify()).violations).toEqual([]);
});
