import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { displayName } from '@plenum/core/text';
import type { Project } from '../support/project.js';
import { atTerminal, callsOf, DECK, MACHINE, projectWith, rowsOf } from './support.js';

const [ENTER, DOWN, CTRL_C] = ['\r', '\u001b[B', '\u0003'];
const PAIR = '[roster.a]\nadapter = "manual"\n[roster.b]\nadapter = "manual"\n';
const run = (slug: string) => ['run', 'Add retries', '--slug', slug, '--no-ping'];
const kickoffOf = (project: Project, slug: string) =>
  JSON.parse(project.read(`parley-deck/ideas/${slug}/_receipts.jsonl`).split('\n')[0] ?? '');

describe('a run that creates the deck', () => {
  test('asks for the effort, and runs with the answer', async () => {
    const project = projectWith({}, ['claude']);
    await atTerminal(
      project,
      [...run('x'), '--participants', 'claude:opus,manual', '--max-calls', '1'],
      [['Effort of claude', DOWN + ENTER]],
    );
    expect(callsOf(project).at(-1)?.join(' ')).toMatch(/--model opus .*--effort xhigh/);
    expect((await rowsOf(project)).claude).toMatchObject({ model: 'opus', effort: 'xhigh' });
  });

  test.each([
    ['Ctrl-C', CTRL_C, 130],
    ['choosing nobody', `a${ENTER}`, 2],
  ])('leaves nothing after %s', async (_, keys, exit) => {
    const project = projectWith({}, ['claude', 'gemini']);
    const { code } = await atTerminal(project, run('x'), [['Who deliberates', keys]]);
    expect([code, fs.readdirSync(project.root), callsOf(project)]).toEqual([exit, [], []]);
  });

  test('runs with those who were chosen, whatever preset the track has', async () => {
    const machine = `[agents.p]\ncommand = "p"\n[agents.q]\ncommand = "q"
      [rosters.two]\nparticipants = ["p", "manual"]\n[defaults.track_rosters]\nstandard = "two"`;
    const project = projectWith({ [MACHINE]: machine }, ['p', 'q']);
    const questions = ['Who deliberates', 'Model of p', 'Model of q'];
    const dialogue = questions.map((it): [string, string] => [it, ENTER]);
    await atTerminal(project, [...run('x'), '--max-calls', '1'], dialogue);
    expect(kickoffOf(project, 'x').participants).toEqual(['p', 'q']);
  });

  test('refuses bad input before the first question', async () => {
    const project = projectWith({}, ['claude', 'gemini']);
    const { code, screen } = await atTerminal(project, [...run('x'), '--context', 'gone.md'], []);
    expect([code, screen]).toEqual([2, expect.not.stringContaining('Who deliberates')]);
  });
});

test('a new agent joins only on the word of the user, whose refusal is remembered', async () => {
  const project = projectWith({ [DECK]: PAIR }, ['claude']);
  await project.plenum(run('piped'));
  await atTerminal(project, [...run('yes'), '--yes'], []);
  await atTerminal(project, [...run('joins'), '--max-calls', '1'], [['take part', DOWN + ENTER]]);
  const refused = await atTerminal(project, run('refused'), [['take part', ENTER]]);
  const later = await atTerminal(project, run('later'), []);

  expect(refused.screen).toContain('claude is available');
  expect(later.screen).not.toContain('claude');
  expect(kickoffOf(project, 'joins').participants).toEqual(['a', 'b', 'claude']);
  for (const slug of ['piped', 'yes', 'refused', 'later'])
    expect(kickoffOf(project, slug).participants).toEqual(['a', 'b']);
  expect(project.read(DECK)).toBe(PAIR);
});

test('--author puts a participant on record, and refuses another drafter', async () => {
  const project = projectWith({ [DECK]: PAIR });
  await project.plenum([...run('x'), '--author', 'b']);
  expect(project.read('parley-deck/ideas/x/00-prompt.md')).toMatch(/^author: b$/m);

  const { stderr } = await project.plenum([...run('y'), '--author', 'b', '--drafter', 'a']);
  expect(stderr).toContain("b is the idea's author and so drafts it");
});

test('--speed picks the profile, reaches the prompt with the launch, and lasts', async () => {
  const project = projectWith({
    [DECK]: '[roster.mine]\nmodel = "big"\n[roster.manual]\n',
    [MACHINE]: `[agents.mine]\ncommand = "mine"\nheadless_args = ["--model", "{model}"]
      env = { TOKEN = "hush-hush" }\n[agents.mine.speeds.fast]\nmodel = "small"\ntimeout_ms = 120000`,
  });
  project.program(
    'mine',
    `const fs = require('node:fs');
    fs.writeFileSync(process.env.HOME + '/prompt', fs.readFileSync(0));`,
  );
  const { stderr } = await project.plenum([...run('x'), '--speed', 'fast', '--max-calls', '1']);
  expect(stderr).toContain('Running parley with mine (mine_small), manual');
  project.write('../home/prompt', '');
  await project.plenum(['resume', 'x', '--max-calls', '2']);

  const prompt = project.read('../home/prompt');
  const [shared, own] = prompt.split('# Your turn, mine');
  expect(own).toMatch(/launch: model small, effort cli-default, speed fast .*time limit 2 minutes/);
  expect(shared).not.toContain('Your launch');
  expect(prompt).not.toContain('hush-hush');
  expect((await project.plenum(['status', 'x'])).stdout).toContain('mine (mine_small), manual');
});

test.each([
  [{ adapter: 'claude', model: 'opus', effort: 'high' }, 'claude_opus_high'],
  [{ adapter: 'claude', model: 'claude-opus-5[1m]', effort: 'max' }, 'claude_opus-5-1m_max'],
  [{ adapter: 'openrouter', model: 'qwen/Qwen3.5:free' }, 'openrouter_qwen3.5-free'],
  [{ adapter: 'codex', effort: 'low' }, 'codex_default_low'],
  [{ adapter: 'manual' }, undefined],
])('%j is shown as %s', (agent, name) => {
  expect(displayName(agent)).toBe(name);
});
