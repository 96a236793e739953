// The shell blocks, typed into `sh` line by line.
import path from 'node:path';
import { expect } from '@jest/globals';
import { agreeable } from '../../../packages/core/test/council/script.js';
import { KEY } from '../../../packages/adapters/test/model-api/mock.js';
import { host } from '../../../packages/adapters/test/support/forge/hosted.js';
import { folderAt } from '../../../packages/adapters/test/support/repository.js';
import { scriptedModels } from '../support/models.js';
import { linesOf } from '../support/pages.js';
import { lastEvent, namesOf, stage, type Stage } from '../support/stage.js';
import { commandOf, typed, type Case } from '../support/typed.js';

const BOTH = ['claude', 'codex'];
const RETRY_POLICY = 'plenum run "Choose a retry policy" --slug retry-policy';

const ideaOf = async (at: Stage) => (await at.sh('plenum status --json')).json().ideas[0];
const runIdOf = ({ run_dir }: { run_dir: string }) => path.basename(run_dir);

/** The quoted text of a line reaches every agent's next prompt. */
function expectHeard(at: Stage, words: string): void {
  expect(namesOf(at.newCalls().filter(({ prompt }) => prompt.includes(words)))).toEqual(BOTH);
}

export const COMMANDS: Record<string, Case> = {
  'README.md#with-your-own-agents sh': typed(async (type, at) => {
    at.write('retry.js', 'retry();\n');
    expect((await type('plenum review')).stdout).toContain('No finding stands.');
    expect((await type('plenum panel')).stdout).toContain('Held by all');
    at.git('clean', '--force', 'retry.js');
    await type('plenum run');
    const { slug, phase } = await ideaOf(at);
    expect(phase).toBe('complete');
    expect(at.git('diff', '--name-only', `HEAD...feature/${slug}`)).toContain(
      'scripted-change.txt',
    );
    expect(at.read(`parley-deck/ideas/${slug}/IMPLEMENTATION.md`)).toContain('scripted-check.js');
    expect(namesOf(at.newCalls())).toEqual(BOTH);
  }),

  'docs/parley.md#parley-deck sh': typed(async (type, at) => {
    await type('plenum run', { exits: 3 });
    expect((await type('status')).stdout).toContain('plenum approve add-retry-backoff-http-client');
    await type('approve');
    await type('resume');
    const { slug, phase } = await ideaOf(at);
    expect(phase).toBe('complete');
    expect(at.git('ls-tree', '--name-only', `feature/${slug}`)).toContain('scripted-change.txt');
    expect(at.git('status', '--short', '--branch')).toBe('## main');
    expect(() => at.read('scripted-change.txt')).toThrow('ENOENT');
  }),

  'docs/parley.md#bringing-your-own-plan sh': typed(async (type, at) => {
    at.write('plan.md', '# Retry failed requests\n\n- [ ] Stop after 3 tries.\n');
    await type('plenum run');
    // Every launch counts here, as a ping would.
    expect(at.newCalls()).toHaveLength(6);
    expect(await ideaOf(at)).toMatchObject({
      slug: 'retry-failed-requests',
      phase: 'complete',
      userPlan: 'final',
    });
    await at.sh('plenum verify');
  }),

  'docs/parley.md#a-quiet-history sh': typed(async (type, at) => {
    const start = at.git('rev-parse', 'HEAD');
    await type('plenum run');
    expect([at.git('rev-parse', 'HEAD'), at.git('status', '--short')]).toEqual([start, '']);
    expect((await type('git show')).stdout).toContain('idea: add-retry-backoff');
    await type('plenum merge');
    expect(at.git('rev-parse', 'HEAD^@')).toBe(start);
    expect(at.read('scripted-change.txt')).not.toBe('');
  }),

  'docs/transports.md#transports sh': typed(async (type, at) => {
    const { forge, variables } = await host('github', folderAt(at.root, at.env));
    Object.assign(at.env, variables);
    at.git('push', '--quiet', '--set-upstream', 'origin', 'main');
    await type('init');
    await type('git push');
    await type('plenum run', { exits: 3 });
    expect(forge.pulls.map(({ state }) => state)).toEqual(['open', 'open']);
    await type('approve');
    expect(forge.pulls.map(({ state }) => state)).toEqual(['merged', 'merged']);
    expect(forge.bare.git('ls-tree', '--name-only', 'main')).toContain('scripted-change.txt');
  }),

  'docs/verify.md#verifying-an-idea sh': typed(async (type, at) => {
    await at.sh(`${RETRY_POLICY} --track fast --until final`);
    await at.sh('plenum run "Name the client" --slug naming --participants manual,manual', 3);
    expect((await type(/verify$/)).stdout).toMatch(/^(?=[^]*naming)(?=[^]*retry-policy)/);
    expect((await type('--json')).json()).toMatchObject({
      ok: true,
      results: [{ target: 'retry-policy', outcome: 'final', violations: [] }],
    });
    const file = 'parley-deck/ideas/retry-policy/round-01/codex.md';
    at.write(file, `${at.read(file)}\nAn afterthought.\n`);
    expect((await type(/verify$/, { exits: 1 })).stdout).toContain('round-01/codex.md');
  }),

  'docs/reliability.md#reliability-and-security sh': typed(async (type, at) => {
    await type('council', { exits: 3 });
    expect(at.newCalls()).toHaveLength(3);
    await type('resume');
    expect(at.newCalls()).toHaveLength(9);
  }),

  'docs/cli.md#finding-runs sh': typed(async (type, at) => {
    const runId = runIdOf(await at.ending('plenum panel "Should a retry have backoff?"'));
    expect((await type(/list$/)).stdout).toMatch(/panel .* Should a retry have backoff\?\n\n1 run/);
    expect((await type('--since')).stdout).toBe('No run matches.\n');
    expect((await type('--search')).stdout).toContain(runId);
  }),

  'docs/cli.md#for-a-pull-request sh': typed(async (type, at) => {
    await at.ending('plenum panel "Tabs?"');
    const { stdout } = await type(/markdown$/);
    expect(stdout).toMatch(/^## Tabs\?/);
    await type('--output');
    expect(at.read('pr.md')).toBe(stdout);
  }),

  'docs/cli.md#pauses sh': typed(async (type, at) => {
    const paused = await at.ending(`${RETRY_POLICY} --track deliberation`, 3);
    expect(paused.reason).toBe('gate');
    at.newCalls();
    await type(/approve retry-policy$/);
    expect(at.newCalls()).toEqual([]);
    await type('resume', { exits: 3 });
    expect(at.newCalls().map(({ kind }) => kind)).toEqual(['cross-review', 'cross-review']);

    await type('--note');
    await type('resume', { exits: 3 });
    expectHeard(at, 'Be brief.');

    await type('Keep the old API.');
    await type('resume', { exits: 3 });
    expectHeard(at, 'Keep the old API.');

    at.script({ codex: { objections: 'open' } });
    await at.sh('plenum answer retry-policy "Think again."');
    expect((await at.ending('plenum resume retry-policy --yes', 3)).reason).toBe('escalation');
    await type('--choice');
    await type('resume');
    expect(await ideaOf(at)).toMatchObject({ phase: 'abandoned' });
  }),

  'docs/cli.md#taking-turns-yourself sh': typed(async (type, at) => {
    await type('council', { exits: 3 });
    const { stdout } = await type('next');
    const { turns } = (await at.sh('plenum next --json')).json();
    expect(turns).toHaveLength(5);
    for (const { id, prompt } of turns) {
      expect(stdout).toContain(id);
      expect(stdout).toContain(prompt.trim());
    }
    const fill = { ID: turns[0].id };
    at.write('reply.json', '{ "summary": "Tabs." }');
    const refused = await type('submit', { fill, exits: 1 });
    expect(refused.stdout + refused.stderr).toContain('position');
    at.write('reply.json', JSON.stringify(agreeable(turns[0])));
    await type('submit', { fill });
    expect((await at.sh('plenum next --json')).json().turns).toHaveLength(4);
    expect(at.newCalls()).toEqual([]);
  }),

  // An agent types this one, in its turn.
  'docs/cli.md#taking-turns-yourself sh 2': async (block) => {
    const at = stage();
    const [line = '', ...more] = linesOf(block);
    expect(more).toEqual([]);
    at.script({ codex: { submitsWith: line } });
    expect((await at.ending('plenum decide --options options.md')).status).toBe('converged');
    const shown = JSON.parse(line.slice(commandOf(line).length).replace('#', ''));
    const { status, stdout = '' } =
      at.newCalls().find(({ name }) => name === 'codex')?.submission ?? {};
    expect([status, JSON.parse(stdout)]).toEqual([0, { ...shown, message: expect.any(String) }]);
  },

  'docs/agents.md#agents sh': typed(async (type, at) => {
    expect((await type('agents list')).stdout).toMatch(/claude[^]*codex/);
    expect((await type('--dry-run')).stdout).toMatch(/claude[^]*codex/);
    expect(at.newCalls()).toEqual([]);
  }),

  'docs/configuration.md#configuration sh': typed(async (type, at) => {
    const [enter, down] = ['\r', '\u001b[B'];
    await type('init', {
      dialogue: [
        ['Where is the work', enter],
        ['commits go', enter],
        ['Who deliberates', enter],
        ['Model of claude', enter],
        ['Effort of claude', enter],
        ['Model of codex', down + enter],
        ['Effort of codex', enter],
      ],
    });
    expect(at.read('parley-deck/COOPERATION.md')).toContain('**Transport:** `local-dir`');
    expect((await type('roster show')).stdout).toMatch(
      /^claude .* max .*\ncodex .* scripted-model .* low /m,
    );
    expect((await type('agents list')).stdout).toMatch(/^claude[^]*xhigh[^]*scripted-model/m);
    expect(at.newCalls()).toEqual([]);
    expect((await type('preflight')).stdout).toMatch(/^claude +ready.*\ncodex +ready/m);
    expect(at.newCalls().map(({ kind }) => kind)).toEqual(['ping', 'ping']);
  }),

  'docs/council.md#the-delphi-council sh': typed(
    async (type, at) => {
      expect((await type('--dry-run')).stdout).toContain('QA Engineer');
      expect(at.newCalls()).toEqual([]);
      const { stdout } = await type('--context');
      for (const text of [stdout, at.read('council-minutes.md')]) {
        expect(text).toMatch(/Round 1[^]*Meeting Outcome/);
      }
      const calls = at.newCalls();
      expect([calls.length, namesOf(calls)]).toEqual([12, BOTH]);
      const seats = calls.filter(({ kind }) => kind === 'position');
      expect(seats.filter(({ prompt }) => prompt.includes('Jobs wait in Redis.'))).toHaveLength(5);
      expect(seats.find(({ name }) => name === 'claude')?.args).toContain('haiku');
    },
    { files: { 'docs/queue.md': 'Jobs wait in Redis.\n' } },
  ),

  'docs/council.md#pauses sh': typed(async (type, at) => {
    const paused = await at.ending('plenum council "Postgres?" --no-research --max-rounds 1', 3);
    expect(at.read('council-minutes.md')).not.toContain('Meeting Outcome');
    const fill = { RUN: runIdOf(paused) };
    await type('answer', { fill });
    expect((await type('resume', { fill })).stdout).toContain('Meeting Outcome');
    expectHeard(at, 'Cost is no concern this quarter.');
    expect((await type('verify', { fill })).stdout).toContain('consensus');
    expect(at.newCalls()).toEqual([]);
  }),

  'docs/panel.md#panel sh': typed(
    async (type, at) => {
      at.script({ claude: { answer: 'It is bloat.' }, codex: { answer: 'It is the plan.' } });
      // At a terminal each answer is shown once, as it arrives.
      const { stdout } = await type('--context', { dialogue: [] });
      expect(stdout.match(/It is bloat\./g)).toHaveLength(1);
      expect(stdout).toMatch(/It is the plan\.[^]*Held by all/);
      expectHeard(at, 'SELECT 1');

      await type('--from', { fill: { RUN: /panel-\d+-\d+-\w+/.exec(stdout)?.[0] ?? '' } });
      const reminded = at.newCalls().filter(({ prompt }) => prompt.includes('It is bloat.'));
      expect(reminded).toMatchObject([{ name: 'claude', kind: 'answer' }]);
      expect(at.git('status', '--short')).toBe('');
    },
    { files: { 'slow.sql': 'SELECT 1;\n' } },
  ),

  'docs/review.md#review sh': typed(
    async (type, at) => {
      at.git('switch', '--quiet', '--create', 'feature');
      at.write('retry.js', 'for (;;) retry();\n');
      expect((await type('--dry-run')).stdout).toMatch(/1 file[^]*claude[^]*codex/);
      expect(at.newCalls()).toEqual([]);
      expect((await type('--agents')).stdout).toContain('No finding stands.');
      expect(namesOf(at.newCalls())).toEqual(BOTH);

      at.git('add', 'retry.js');
      at.git('commit', '--quiet', '--message=Retry');
      at.script({ codex: { findings: [{ title: 'Never stops' }] } });
      expect((await type('--sarif', { exits: 4 })).stdout).toContain('MAJOR retry.js:1');
      expect(JSON.parse(at.read('review.sarif')).runs[0].results).toHaveLength(1);
      expect((await type('--file')).stdout).toContain('MAJOR docs/rfc.md:1');
    },
    { files: { 'docs/rfc.md': 'Retry for ever.\n' } },
  ),

  'docs/decide.md#decide sh': typed(async (type, at) => {
    expect((await type('--dry-run')).stdout).toMatch(/claude[^]*codex[^]*\b5\b/);
    expect(at.newCalls()).toEqual([]);
    expect(lastEvent((await type(/options\.md$/)).stdout).status).toBe('converged');
    expect(at.newCalls()).toHaveLength(5);
    expect((await type('verify')).stdout).toContain('converged');
  }),

  'docs/decide.md#a-choice-that-a-program-can-act-on sh': typed(async (type, at) => {
    at.script({ claude: { chooses: 'redis' }, codex: { chooses: 'redis' } });
    expect(lastEvent((await type('--choices')).stdout)).toMatchObject({
      choice: 'redis',
      last_choices: { claude: 'redis', codex: 'redis' },
    });
    expect(at.read('consensus-decision.md')).toMatch(/^choice: redis$/m);
    expect((await at.sh('plenum verify consensus-decision.md')).stdout).toContain('converged');
  }),

  'docs/decide.md#when-the-peers-do-not-agree sh': typed(async (type, at) => {
    at.script({ codex: { impasse: 'Neither will do.' } });
    const ended = await at.ending('plenum decide --options options.md');
    expect(ended.status).toBe('impasse');
    at.script({});
    const fill = { RUN: runIdOf(ended) };
    await type('answer', { fill });
    await type('resume', { fill });
    expectHeard(at, 'Cost matters more than latency');
    expect(at.read('consensus-decision.md')).toMatch(/^status: "?converged/m);
  }),

  'docs/decide.md#one-structured-call sh': typed(
    async (type, at) => {
      const { providers } = (await type('provider ls')).json();
      expect(providers).toContainEqual(expect.objectContaining({ id: 'claude', status: 'ready' }));
      const fill = { '…': 'Postgres or Redis?' };
      at.script({ claude: { reply: '{"choice":"Postgres"}' } });
      const answered = await type('provider run', { fill });
      expect(answered.json()).toMatchObject({ ok: true, json: { choice: 'Postgres' } });
      at.script({ claude: { reply: '{}' } });
      const failed = await type('provider run', { fill });
      expect(failed.json()).toMatchObject({ ok: false, code: 'PROVIDER_SCHEMA_VALIDATION' });
    },
    { files: { 'answer.schema.json': '{ "type": "object", "required": ["choice"] }' } },
  ),

  'docs/model-apis.md#model-apis sh': typed(async (type, at) => {
    const { asked, models } = await scriptedModels(at);
    await type('export', { fill: { '…': KEY } });
    expect((await type('council')).stdout).toContain('Meeting Outcome');
    expect(models()).toEqual(['claude-haiku-4-5', 'qwen3:8b']);
    const keyed = asked.filter(({ headers }) => JSON.stringify(headers).includes(KEY));
    expect(new Set(keyed.map(({ body }) => body.model))).toEqual(new Set(['claude-haiku-4-5']));
  }),
};
