import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { participant } from '../../packages/cli/test/parley/agent.js';
import { scratchProject, type Project } from '../../packages/cli/test/support/project.js';
import { openTerminal } from './terminal.js';

const WIDE = '再試行の方針を読んでいます。'.repeat(8);
const PLAN = Array.from(
  { length: 15 },
  (_, at) =>
    `${at + 1}. Retry a request that failed, and wait longer each time: ${WIDE.slice(0, 14)}`,
).join('\n');
const SPINNER = /[⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏]/g;

/** Scripted participants. In the turn `held` each prints a line, and waits for the file `go`. */
function scriptedProject(held: string): Project {
  const project = scratchProject({ files: { 'app.js': 'one\n' } });
  const script = (line: string, more: string) =>
    participant(`
      if (turn.kind === '${held}') {
        fs.writeSync(1, 'starting\\n' + ${JSON.stringify(line)} + '\\n');
        while (!fs.existsSync(process.env.HOME + '/go'))
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
      }
      if (turn.kind === 'implement') console.log(prompt.includes('No new package') ? 'Note heard' : 'No note');
      ${more}`);
  project.agents({
    a: script(WIDE, `if (turn.kind === 'final') stance.says = ${JSON.stringify(PLAN.slice(3))};`),
    b: script(
      '\x1b[2J\x1b[31mreading app.js',
      `if (turn.kind === 'signoff') Object.assign(stance, { verdict: 'reserve', says: 'Three tries may be too few.' });`,
    ),
  });
  return project;
}

const release = (project: Project) => project.write(path.join(project.home, 'go'), '');
const RUN = `plenum run '${WIDE.slice(0, 42)}' --slug retry --drafter a`;

test('an idea is watched, followed, put off at its gate, looked at, and approved with a note', async () => {
  const project = scriptedProject('analysis');
  await project.plenum(['init', '--yes']);
  const [main, other] = [openTerminal(project), openTerminal(project)];

  await main.start(RUN);
  const board = await main.shows(
    /^(?=[^]*a: analysis \d+s · 再試行.*…$)(?=[^]*b: analysis \d+s · reading app\.js$)/m,
  );
  expect(board.match(SPINNER)).toHaveLength(2);
  expect(main.hasColour()).toBe(true);
  expect(main.wrapped()).toEqual([]);

  await other.start('plenum logs --follow --agent b');
  await other.shows(/^b │ reading app\.js$/m);
  release(project);

  const gate = await main.shows(/abandon: close/);
  expect(gate).toMatch(/^Plan\n {2}│ 1\. Retry a request[^]*all of it: parley-deck\S+FINAL\.md$/m);
  expect(gate).toMatch(/^Decisions$[^]*^Acceptance criteria$[^]*^Reservation of b\n.*too few/m);
  expect(gate).toMatch(
    /^So far: +8 calls, cost unknown\nTo come: +at least 4 calls, cost unknown$/m,
  );
  expect(gate).not.toMatch(SPINNER);
  main.press('Enter');
  const paused = await main.ends(3);
  expect(paused).toMatch(/^Paused: [^]*^ {2}plenum approve retry --note "TEXT"/m);
  expect(paused.match(/^Acceptance criteria$/gm)).toHaveLength(1);
  expect(main.wrapped()).toEqual([]);

  const followed = await other.ends(0);
  expect(followed).toMatch(/^b = cross-review, round 2[^]*too few[^]*The run is paused/m);
  expect(followed).not.toMatch(/^a /m);
  expect(other.wrapped()).toEqual([]);

  const views = {
    'status retry': /^Acceptance criteria$[^]*^To come: [^]*plenum approve retry --note/m,
    status: /plenum approve retry/,
    list: /retry[^]*再試行.*…$/m,
  };
  for (const [command, expected] of Object.entries(views)) {
    await other.start(`plenum ${command}`);
    expect(await other.ends(0)).toMatch(expected);
    expect(other.wrapped()).toEqual([]);
  }

  await main.start('plenum resume retry');
  await main.shows(/abandon: close/);
  main.press('Down', 'Down', 'Down', 'Down', 'Enter');
  await main.shows(/Your note/);
  main.type('No new package.');
  const ending = await main.ends(0);
  expect(ending).toMatch(/^Outcome: +complete$/m);
  expect(ending).not.toMatch(SPINNER);
  expect(main.wrapped()).toEqual([]);
  expect((await project.plenum(['logs', '--agent=a'])).stdout).toContain('Note heard');
});

test('with NO_COLOR nothing has colour, and Ctrl-C leaves a clean screen with its cursor', async () => {
  const project = scriptedProject('analysis');
  await project.plenum(['init', '--yes']);
  const [main, other] = [openTerminal(project, { NO_COLOR: '1' }), openTerminal(project)];

  await main.start(`${RUN} --track deliberation`);
  await main.shows(/reading app\.js/);
  expect(main.hasColour()).toBe(false);

  await other.start('plenum logs --follow');
  await other.shows(/^b │ reading app\.js$/m);
  other.press('C-c');
  expect(await other.ends(130)).not.toContain('interrupted');

  main.press('C-c');
  const stopped = await main.ends(130);
  expect(stopped).toContain('plenum resume retry');
  expect(stopped).not.toMatch(SPINNER);
  expect([main.hasCursor(), main.hasColour(), main.wrapped()]).toEqual([true, false, []]);

  release(project);
  await main.start('plenum resume retry');
  expect(await main.shows(/abandon: close/)).toMatch(/^Position of a in round-01$/m);
  expect([main.hasCursor(), main.hasColour()]).toEqual([false, false]);
  main.press('C-c');
  await main.ends(3);
  expect([main.hasCursor(), main.hasColour(), main.wrapped()]).toEqual([true, false, []]);

  await main.start('plenum resume retry --yes --max-calls 13');
  const spent = await main.ends(3);
  expect(spent).toMatch(/^Change at \w+\n {2}│ 1 file, \+1 -0\n {2}│ feature\.txt/m);
  expect(spent).toMatch(/^Checks$[^]*^Findings of review[^]*^To come: +at least 2 calls/m);
  expect([main.hasColour(), main.wrapped()]).toEqual([false, []]);
});

test('a manual participant at the terminal reads no sealed text, and Enter leaves no stale row', async () => {
  const project = scriptedProject('analysis');
  const [main, other] = [openTerminal(project), openTerminal(project)];

  await main.start(`${RUN} --participants a,b,manual --record branch --no-ping --yes`);
  await main.shows(/b: analysis [3-9]s/);
  main.press('Enter');
  await sleep(1000);
  const board = await main.shows(/b: analysis/);
  expect(board.match(SPINNER)).toHaveLength(2);
  expect(board).not.toContain('reading app.js');

  await other.start('plenum logs --follow');
  await other.shows(/analysis of b is sealed until manual hands in/);
  release(project);
  expect(await other.ends(0)).not.toMatch(/^[ab] │/m);
  const paused = await main.shows(/^\[3\]$/m);
  expect(paused).not.toMatch(/Position of|Scripted/);
  const [, source = ''] = /^ {2}git show (\S+)$/m.exec(paused) ?? [];
  expect(project.git('show', source)).toContain(WIDE.slice(0, 42));
});
