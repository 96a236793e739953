import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, describe, expect, test } from '@jest/globals';
import { council } from '@plenum/adapters/library';
import { SEATS } from '../../../core/test/council/script.js';
import { agentAt, isMerge, KEY, mockModel, playCouncil, WIRES } from './mock.js';

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'plenum-test-'));
afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

describe.each(WIRES)('a council over the %s wire format', (wire) => {
  const options = { topic: 'Queue the jobs?', seats: SEATS, env: {} };

  test('waits as long as Retry-After says, and reaches consensus', async () => {
    const { url, asked } = await mockModel((request) =>
      asked.length === 1
        ? { status: 429, retryAfter: 7, error: { message: 'Slow down' } }
        : playCouncil(request),
    );
    const waits: number[] = [];
    const clock = { now: () => new Date(), sleep: async (ms: number) => void waits.push(ms) };
    expect(await council({ ...options, agents: [agentAt(url, wire)], clock })).toMatchObject({
      decisions: ['Use a queue.'],
      usage: { calls: 6, cost_usd: null },
    });
    expect([waits, asked.length]).toEqual([[7000], 6]);
  });

  test("keeps the seats' answers when the facilitator's key is refused, and stores no key", async () => {
    let refusing = true;
    const { url, asked } = await mockModel((request) =>
      refusing && isMerge(request)
        ? { status: 401, error: { message: `Bad key ${KEY}` } }
        : playCouncil(request),
    );
    const runDir = path.join(scratch, wire);
    const hold = () => council({ ...options, agents: [agentAt(url, wire, { id: 'api' })], runDir });
    expect(await hold()).toMatchObject({
      pause: {
        message: expect.stringMatching(
          /^api failed its merge turn: the API key was refused.*Set \w+_API_KEY/,
        ),
      },
    });
    refusing = false;
    expect((await hold()).status).toBe('consensus');
    expect(asked).toHaveLength(6);

    const stored = fs
      .readdirSync(runDir, { recursive: true, encoding: 'utf8' })
      .map((name) => path.join(runDir, name))
      .filter((file) => fs.statSync(file).isFile())
      .map((file) => fs.readFileSync(file, 'utf8'))
      .join();
    expect(stored).toContain('Bad key [redacted]');
    expect(stored).not.toContain(KEY);
  });
});
