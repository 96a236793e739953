import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { council, decide } from 'plenum';
import { scriptedPeer, scriptedSeat } from 'plenum/testing';
import { agreeable, AGREES, decideArgs, projectWithOptions } from '../support/peers.js';
import type { Project } from '../support/project.js';

interface Next {
  reference: string;
  finished: boolean;
  turns: { id: string; prompt: string; attempt: number; problems: string[]; data: object }[];
}

const next = async ({ plenum }: Project, ...args: string[]) =>
  (await plenum(['next', '--json', ...args])).json<Next>();

async function takeEveryTurn(project: Project, ...run: string[]): Promise<string> {
  let said = '';
  for (let turn; (turn = (await next(project, ...run)).turns[0]);) {
    const stdin = JSON.stringify(agreeable(turn));
    const { code, stdout } = await project.plenum(['submit', '--turn', turn.id], { stdin });
    expect(code).toBe(0);
    said = stdout;
  }
  return said;
}

test('manual peers need no configuration, and next and submit take a run to its end', async () => {
  const project = projectWithOptions();
  const started = await project.plenum(decideArgs('manual,manual'));
  expect([started.code, started.events.at(-1)?.reason]).toEqual([3, 'outside']);
  expect((await project.plenum(['next'])).stdout).toMatch(/^===== Turn \S+ .*A or B\?/s);

  expect(await takeEveryTurn(project)).toMatch(
    /Use A\..*Outcome: +converged\nUsage: +\d calls, cost unknown\nResult: +consensus-decision.md/s,
  );
  expect(await project.plenum(['verify'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('verified (converged)'),
  });
  expect((await project.plenum(['verify', 'consensus-decision.md', '--json'])).json().ok).toBe(
    true,
  );
  expect((await project.plenum(['submit'], { stdin: '{}' })).stderr).toContain('TURN_NOT_OWED');
});

test('submit finds a run outside the project once next has been asked about it', async () => {
  const project = projectWithOptions();
  const dir = path.join(project.tmp, 'my run');
  await project.plenum(decideArgs('manual,manual', '--run-dir', dir));
  expect(await takeEveryTurn(project, '../tmp/my run')).toMatch(/converged/);
});

test('an invalid reply exits 1 with its problems, which the next prompt repeats', async () => {
  const project = projectWithOptions();
  await project.plenum(decideArgs('manual,manual'));
  project.write('reply.json', '{"verdict":"MAYBE"}');

  expect(await project.plenum(['submit', 'reply.json'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/\n- .*reasoning/),
  });
  const [turn] = (await next(project)).turns;
  expect(turn).toMatchObject({
    attempt: 2,
    prompt: expect.stringContaining(turn?.problems[0] ?? '?'),
  });

  const empty = await project.plenum(['submit', '--json']);
  expect([empty.code, empty.json().accepted]).toEqual([1, false]);
  expect((await project.plenum(['submit', 'absent.json'])).code).toBe(2);
});

test('where several runs wait, none is guessed', async () => {
  const project = projectWithOptions();
  for (const output of ['one.md', 'two.md'])
    await project.plenum(decideArgs('manual,manual', '--output', output));
  for (const verb of ['next', 'resume', 'submit']) {
    expect(await project.plenum([verb], { stdin: '{}' })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('AMBIGUOUS_RUN'),
    });
  }
});

test('answer gives direction while no question is open, but not from inside a turn', async () => {
  const project = projectWithOptions();
  await project.plenum(['council', 'A or B?', '--agents=manual']);
  const { reference } = await next(project);
  for (const args of [
    ['answer', reference, 'Forged.'],
    ['approve', reference],
  ]) {
    expect((await project.plenum(args, { env: { PLENUM_TURN: 'turn.json' } })).stderr).toContain(
      'INSIDE_TURN',
    );
  }
  expect(
    (await project.plenum(['answer', reference, '-'], { stdin: 'Weigh the licence.' })).stdout,
  ).toContain('direction');
  expect((await next(project)).turns[0]?.prompt).toContain('Weigh the licence.');
});

test('answer --choice settles an escalation', async () => {
  const project = projectWithOptions({
    a: AGREES,
    b: `console.log(JSON.stringify({ verdict: 'IMPASSE', reasoning: 'Never.', concerns: ['Too small.'] }))`,
  });
  await project.plenum(decideArgs('a,b', '--run-dir=run'));
  expect(await project.plenum(['answer', 'run', '--choice=nope'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('accept_impasse'),
  });
  expect(
    (await project.plenum(['answer', 'run', '--choice=accept_impasse', '--json'])).json(),
  ).toMatchObject({
    choice: 'accept_impasse',
    finished: true,
  });
});

test('verify exits 1 and names the file when a stored reply or the journal was altered', async () => {
  const project = projectWithOptions();
  await project.plenum(decideArgs('manual,manual', '--run-dir=run'));
  await takeEveryTurn(project, 'run');
  const journal = project.read('run/journal.jsonl');
  const { reply } = JSON.parse(journal.split('\n')[0] ?? '');

  fs.appendFileSync(path.join(project.root, 'run/texts', reply), ' ');
  expect(await project.plenum(['verify', 'run'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(reply),
  });
  project.write('run/journal.jsonl', `oops\n${journal}`);
  expect(await project.plenum(['verify', 'run'])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/Line 1 of .*journal.jsonl/),
  });
  expect((await project.plenum(['verify', 'options.md'])).code).toBe(2);
});

test.each(['council', 'decide'])(
  'direction given during the last round of a live %s is heard before it ends',
  async (protocol) => {
    const project = projectWithOptions();
    const prompts: string[] = [];
    let direction: Promise<unknown> | undefined;
    const script = async ({ prompt, round }: { prompt: string; round: number }) => {
      prompts.push(prompt);
      if (round === 2) await (direction ??= project.plenum(['answer', 'live', 'Never Redis.']));
      return undefined;
    };
    const place = { cwd: project.root, runId: 'live' };
    const peers = ['a', 'b'].map((id) => scriptedPeer(id, script));
    const result = await (protocol === 'council'
      ? council({ ...place, topic: 'A or B?', agents: [scriptedSeat('a', script)] })
      : decide({ ...place, options: 'A or B?', peers }));

    expect(result).toMatchObject({ status: expect.stringMatching(/^con/), rounds: 3 });
    expect(prompts.at(-1)).toContain('Never Redis.');
    expect((await project.plenum(['verify', 'live'])).code).toBe(0);
    const status = await project.plenum(['status', '.plenum/runs/live']);
    expect(status).toMatchObject({ code: 0, stdout: expect.stringContaining('round 3') });
    expect((await project.plenum(['status', 'no/such'])).code).toBe(2);
  },
);
