// The sandbox's command, and the CI recipes with their scripts run against the fake forges.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { expect } from '@jest/globals';
import { tokenOf } from '../../../packages/adapters/test/support/forge/fake-forge.js';
import { host, type Kind } from '../../../packages/adapters/test/support/forge/hosted.js';
import { folderAt } from '../../../packages/adapters/test/support/repository.js';
import { ROOT } from '../support/pages.js';
import { located, stage, type Stage } from '../support/stage.js';
import { typed, type Case } from '../support/typed.js';

export const { parse } = createRequire(path.join(ROOT, 'packages/core/package.json'))('yaml');
const readYaml = (file: string) => parse(fs.readFileSync(path.join(ROOT, file), 'utf8'));

const INSTALLABLE = {
  files: {
    'package.json': JSON.stringify({ scripts: { postinstall: ': > installed' } }),
    'package-lock.json': JSON.stringify({ lockfileVersion: 3, packages: { '': {} } }),
  },
};

/** Has a scripted reviewer raise a finding that is reproduced only after `npm ci`. */
function findLoop(at: Stage): void {
  for (const name of ['bwrap', 'bash']) fs.symlinkSync(located(name), path.join(at.bin, name));
  const reproduction = { command: '[ -f installed ] && [ ! -f loop.js ]' };
  at.script({ codex: { findings: [{ title: 'Never stops', reproduction }] } });
}

/** A checkout of the base, and a request from a fork that it has never seen. */
export async function requested(kind: Kind) {
  const at = stage(INSTALLABLE);
  findLoop(at);
  const { forge } = await host(kind, folderAt(at.root, at.env));
  at.git('push', '--quiet', '--set-upstream', 'origin', 'main');
  const about = { title: 'Loop', body: '', author: 'stranger', draft: false };
  const pull = forge.open({ branch: 'loop', base: 'main', ...about });
  forge.clone.commit({ 'loop.js': 'for (;;);\n' });
  const ref = `refs/${kind === 'github' ? 'pull' : 'merge-requests'}/1/head`;
  forge.push(pull, ref, { fromFork: true });
  return { at, forge, ref };
}

export const REPRODUCING: Record<string, Case> = {
  'docs/sandbox.md#the-sandbox sh': typed(async (type, at) => {
    findLoop(at);
    at.write('loop.js', 'for (;;);\n');
    expect((await type('--reproduce')).stdout).toMatch(/(?<!not.)reproduced/);
  }, INSTALLABLE),

  'docs/review-in-ci.md#github yaml': async ({ text }) => {
    const [step] = parse(text);
    expect(readYaml('examples/review-in-ci/review.yml').jobs.review.steps.at(-1)).toEqual(step);

    const { at, forge, ref } = await requested('github');
    Object.assign(at.env, { GITHUB_ACTION_PATH: ROOT, GITHUB_SERVER_URL: forge.origin });
    const action = readYaml('action.yml');
    /** Runs one step of the action as a runner does. */
    const runStep = (name: string, exits: number, more = {}) => {
      const event = { pr: 1, token: tokenOf('owner'), agents: 'claude,codex' };
      const inputs = { ...step.with, ...event, ...more };
      const { run, env = {} } = action.runs.steps.find((it: { name: string }) => it.name === name);
      for (const [variable, expression] of Object.entries<string>(env)) {
        const [, input] = /^\$\{\{ inputs\.([\w-]+) \}\}$/.exec(expression) ?? [];
        at.env[variable] = String(inputs[input] ?? action.inputs[input].default ?? '');
      }
      at.write('../step.sh', run);
      return at.sh('bash --noprofile --norc -eo pipefail ../step.sh', exits);
    };

    await runStep('Check the checkout', 0);
    await runStep('Review', 2, { post: 'yes' });
    const sarif = '$(: > expanded) x.sarif';
    const { stdout } = await runStep('Review', 4, { sarif });
    expect(stdout).toMatch(/^::stop-commands::(\S+)\n[^]*(?<!not.)reproduced[^]*\n::\1::\n$/);
    expect(JSON.parse(at.read(sarif)).runs[0].results).toHaveLength(1);
    expect(JSON.stringify(forge.log)).toContain('Never stops');

    at.git('fetch', '--quiet', 'origin', `${ref}:refs/remotes/pull/1/head`);
    at.git('checkout', '--quiet', 'pull/1/head');
    expect((await runStep('Check the checkout', 2)).stdout).toContain('Check out the base');
  },

  'docs/review-in-ci.md#gitlab yaml': async ({ text }) => {
    const { variables, script } = parse(text).review;
    const { at, forge } = await requested('gitlab');
    Object.assign(at.env, variables, {
      ...{ CI_SERVER_URL: `${forge.origin}/lab`, GITLAB_TOKEN: tokenOf('owner') },
      ...{ REVIEW_MR: '1', REVIEW_AGENTS: 'claude,codex' },
    });
    await at.sh(script.join(' && '), 4);
    expect(JSON.stringify(forge.log)).toContain('Never stops');
  },
};
