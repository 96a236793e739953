import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from '@jest/globals';
import { openRun, type TimedRunEvent } from 'plenum';
import { fileJournal } from 'plenum/adapters';
import { scriptedParticipant, scriptedPeer, scriptedSeat } from 'plenum/testing';
import { emptyDir } from '../stores/scratch-dir.js';

// Runs that earlier releases stored, made by scripts/store-runs.mjs. If one fails here, a user's
// run fails too: mend the reader, never the fixture.

const FIXTURES = fileURLToPath(new URL('fixtures', import.meta.url));

const PROTOCOLS = [
  { protocol: 'parley', agent: scriptedParticipant, status: 'complete' },
  { protocol: 'council', agent: scriptedSeat, status: 'consensus' },
  { protocol: 'decide', agent: scriptedPeer, status: 'converged' },
];

async function restore(fixture: string, protocol: string) {
  const cwd = emptyDir();
  const env = { PATH: process.env.PATH, HOME: emptyDir(), GIT_CONFIG_NOSYSTEM: '1' };
  const git = (args: string[], input?: Buffer) => execFileSync('git', args, { cwd, env, input });
  git(['init', '--quiet', '--initial-branch=main']);
  git(['fast-import', '--quiet'], fs.readFileSync(path.join(fixture, 'project.fast-export')));
  git(['reset', '--quiet', '--hard']);
  const dir = path.join(cwd, '.plenum', protocol === 'parley' ? 'ideas' : 'runs', 'stored');
  fs.cpSync(path.join(fixture, 'run'), dir, { recursive: true });

  const facts = await fileJournal(dir).read();
  const accepted = facts.filter(({ type }) => type === 'turn.accepted').map(({ task }) => task);
  return { run: await openRun('stored', { cwd, env }), accepted };
}

describe.each(fs.readdirSync(FIXTURES))('what %s stored', (release) => {
  describe.each(PROTOCOLS)('of $protocol', ({ protocol, agent, status }) => {
    const open = (state: string) =>
      restore(path.join(FIXTURES, release, `${protocol}-${state}`), protocol);

    test('opens finished, verifies, and gives its result without an agent', async () => {
      const { run } = await open('finished');
      expect(await run.status()).toMatchObject({ protocol, finished: true });
      expect(await run.verify()).toMatchObject({ outcome: status, violations: [] });
      expect(await run.resume()).toMatchObject({ status });
    });

    test('opens halfway, verifies, and finishes without repeating a turn', async () => {
      const { run, accepted } = await open('halfway');
      expect(await run.status()).toMatchObject({ finished: false });
      expect((await run.verify()).violations).toEqual([]);

      const events: TimedRunEvent[] = [];
      const result = await run.resume({
        agents: [agent('scripted-a'), agent('scripted-b')],
        onEvent: (event) => events.push(event),
        onQuestion: () => ({ choice: 'approve' }),
      });

      const asked = events.flatMap((event) => (event.event === 'turn_started' ? [event.turn] : []));
      expect(accepted.length).toBeGreaterThan(2);
      expect(asked.filter((turn) => accepted.includes(turn))).toEqual([]);
      expect(result).toMatchObject({ status });
      expect(await run.verify()).toMatchObject({ outcome: status, violations: [] });
    });
  });
});
