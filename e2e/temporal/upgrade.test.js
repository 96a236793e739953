// Histories that the released workflow made must replay under today's. See `record-histories`.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { bundleWorkflowCode, DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { makeTelemetryFilterString } from '@temporalio/worker';

const FIXTURES = path.join(import.meta.dirname, 'fixtures');
const NAMES = ['cancelled', 'continued-first', 'continued-last', 'council', 'held', 'idea'];

const { logger } = Runtime.install({
  logger: new DefaultLogger('ERROR'),
  telemetryOptions: { logging: { filter: makeTelemetryFilterString({ core: 'ERROR' }) } },
});
const workflowsPath = fileURLToPath(import.meta.resolve('plenum/temporal/workflow'));
const workflowBundle = await bundleWorkflowCode({ workflowsPath, logger });

const linesOf = (name) => fs.readFileSync(path.join(FIXTURES, `${name}.jsonl`), 'utf8');
function replay(lines) {
  const events = lines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return Worker.runReplayHistory({ workflowBundle }, { events });
}

for (const name of NAMES) test(`a released history replays: ${name}`, () => replay(linesOf(name)));

test('a history with other steps does not', async () => {
  const changed = linesOf('council').replaceAll('plenumTurn', 'plenumAnswer');
  await assert.rejects(replay(changed), { name: 'DeterminismViolationError' });
});
