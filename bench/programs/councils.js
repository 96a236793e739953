// 1,000 councils in one process. Each holds its first turn until all have one in flight.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { council } from '../../dist/lib/plenum.js';
import { scriptedSeat } from '../../dist/lib/testing.js';
import { prose } from '../support/prose.js';

const COUNCILS = 1000;
const TURN_MS = 100;

const sitting = new Set();
let open;
const allSitting = new Promise((resolve) => (open = resolve));

function convene(_, number) {
  const script = async ({ prompt }) => {
    // As a real agent would: a prompt that nobody reads is never put together in memory.
    assert.ok(prompt.includes('A scripted agent wrote'));
    if (sitting.add(number).size === COUNCILS) open();
    await allSitting;
    await sleep(TURN_MS);
    return { says: prose(1000, number) };
  };
  const agents = ['a', 'b', 'c'].map((id) => scriptedSeat(`scripted-${id}`, script));
  return council({ topic: prose(500, number), background: prose(4000, number), agents });
}

const results = await Promise.all(Array.from({ length: COUNCILS }, convene));
assert.ok(results.every(({ status }) => status === 'consensus'));
