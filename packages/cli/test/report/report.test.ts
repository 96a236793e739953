import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { council, decide } from '@plenum/adapters/library';
import { scriptedPeer, scriptedSeat } from '@plenum/adapters/testing';
import { markdown } from '../../src/report/markdown.js';
import { scratchProject, type Project } from '../support/project.js';

const IDEA = 'parley-deck/ideas/cache';

function handWritten(files: Record<string, string> = {}): Project {
  const idea = {
    '00-prompt.md': `---\nparticipants: [a, b]\nchecks: echo > ran\n---\n## Problem / idea\nCache <b>pages</b>`,
    'round-01/a.md': 'In memory.',
    'round-01/b.md': 'On disk.',
    'round-02/a.md': '---\nobjections: none\n---\nEither.',
    'round-02/b.md': '---\nobjections: open\n---\n## New concerns\nRestarts lose it.',
    ...files,
  };
  const entries = Object.entries(idea).map(([name, text]) => [`${IDEA}/${name}`, text] as const);
  return scratchProject({ files: Object.fromEntries(entries), git: false });
}

const signed = (b: string): string =>
  `## Agreed decisions\nDisk.\n## Signoffs\n### Signoff: a\nStatus: ✅ ACCEPT\n### Signoff: b\nStatus: ${b}\nNotes: It will fill up.`;

/** The page, and each of its sections as plain text. */
async function reportOf(project: Project) {
  const { code, stdout: html, stderr } = await project.plenum(['report', '--output=-']);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  const text = (id: string): string =>
    (new RegExp(`<section id="${id}"[^]*?</section>`).exec(html)?.[0] ?? '')
      .replace(/<[^>]*>/g, ' ')
      .replace(/\s+/g, ' ');
  return { html, text, path: /class="chart".*?aria-label="(.*?)"/.exec(html)?.[1] };
}

describe('the report of an idea', () => {
  test('shows open objections, and no cost for files written by hand', async () => {
    const { html, text } = await reportOf(handWritten());
    expect(html).toContain('<h1>Cache &#60;b&#62;pages&#60;/b&#62;</h1>');
    expect(text('outcome')).toContain('Paused');
    expect(text('dissent')).toContain('b objects, round 2 Restarts lose it.');
    expect(text('usage')).toContain('cost are unknown');
  });

  test('marks a change of position, lists findings, and runs no check', async () => {
    const project = handWritten({
      'consensus.md': signed('🟡 ACCEPT-WITH-RESERVATIONS'),
      'FINAL.md': '## Final plan\nUse the disk.',
      'IMPLEMENTATION.md': '---\nimplementer: a\nstatus: implemented\n---\nDone.',
      'review/round-01/b.md': '## Findings\n### [NIT] A typo\n### [CRITICAL] Nothing expires',
    });
    const { text, path: taken } = await reportOf(project);
    expect(text('dissent')).toContain('b reserves, design round 2 It will fill up.');
    expect(text('dissent')).not.toContain('Restarts');
    expect(text('positions')).toContain('Round 2 no objection objects Signoff accepts ↻ reserves');
    expect(text('findings')).toMatch(/Cycle 1 1 0 0 1 critical Nothing expires .* nit A typo/);
    expect(taken).toContain('round, consensus, finalization, final, implementation, checking');
    expect(fs.readdirSync(project.root)).toEqual(['parley-deck']);
  });

  test('does not vouch for a completion that was only claimed', async () => {
    const { html, text } = await reportOf(
      handWritten({
        'consensus.md': signed('❌ BLOCK'),
        'IMPLEMENTATION.md': '---\nimplementer: a\nstatus: complete\n---\nDone.',
      }),
    );
    expect(html).toContain('<section id="outcome" class="against">');
    expect(text('outcome')).toContain('The record does not verify');
    expect(text('dissent')).toContain('b blocks');
  });

  test('goes to the scratch directory, and never over a file of another kind', async () => {
    const project = handWritten();
    const written = (await project.plenum(['report', '--json'])).json<{ path: string }>();
    expect(written.path).toBe(path.join(project.root, '.plenum/ideas/cache/report.html'));
    expect(project.read(written.path)).toMatch(/^<!doctype html>/);
    expect(project.read('.plenum/.gitignore')).toContain('*');

    expect((await project.plenum(['report', `--output=${IDEA}/round-01/a.md`])).code).toBe(2);
    expect(project.read(`${IDEA}/round-01/a.md`)).toBe('In memory.');
  });
});

test('a paused council shows its objections, and claims no consensus', async () => {
  const project = scratchProject({ git: false });
  const agents = [scriptedSeat('one'), scriptedSeat('two', () => ({ objection: 'Too slow.' }))];
  await council({ topic: 'Ship?', agents, maxRounds: 2, cwd: project.root, env: project.env });
  const { html, text, path: taken } = await reportOf(project);
  expect(text('outcome')).toMatch(/Paused.*reached its limit.*not agreed/);
  expect(text('dissent')).toContain('QA Engineer concern, round 2 Too slow.');
  expect(taken).toMatch(/^briefing, stating positions, merging, .*voting, .*out of rounds$/);
  expect(html).not.toContain('Meeting Outcome');
  expect(html).toContain('The agents in this run are scripted');
});

test('a decision at an impasse shows who dissents, and an unknown cost as unknown', async () => {
  const project = scratchProject({ git: false });
  const peers = [scriptedPeer('a'), scriptedPeer('b', () => ({ impasse: 'No data.' }))];
  await decide({ options: '# A or B?', peers, cwd: project.root, env: project.env });
  const { text } = await reportOf(project);
  expect(text('outcome')).toContain('Not converged');
  expect(text('dissent')).toContain('b impasse No data.');
  expect(text('usage')).toMatch(/Total \d+ unknown unknown unknown/);
});

describe("an agent's markdown", () => {
  test.each([
    '<script>alert(1)</script>',
    '<img src=x onerror=alert(1)>',
    '![pixel](https://example.invalid/p.png)',
    '![<img src=x>](https://example.invalid/p.png)',
    '[go](javascript:alert(1))',
    '[go](&#106;avascript:alert(1))',
    '[go](data:text/html,x)',
    '[go](//example.invalid)',
    '<file:///etc/hosts>',
    '<!-- --><script>alert(1)</script>',
    '<!-- <img src=x>\n</pre><img src=x>',
    '```"><img src=x>\n```',
  ])('stays text: %j', (text) => {
    expect(markdown(text).html).not.toMatch(/<(script|img|a)\b/);
  });

  test('keeps its structure and its web links', () => {
    expect(markdown('# Plan\n[docs](https://example.invalid/a)').html).toMatch(
      /^<h4>Plan<\/h4>\s<p><a href="https:\/\/example.invalid\/a"/,
    );
  });
});
