import { expect, test } from '@jest/globals';
import { council, listRuns, openRun, type RunStore } from 'plenum';
import { scriptedSeat, storeContract } from 'plenum/testing';

export function testStore(makeStore: () => RunStore): void {
  for (const { name, run } of storeContract(makeStore)) test(name, run);

  test('keeps a council, which is listed, opened and never paid for twice', async () => {
    const store = makeStore();
    let calls = 0;
    const seat = (id: string) => scriptedSeat(id, () => ({ says: `Call\0 \uD83D ${++calls}.` }));
    const options = { topic: 'Tabs?', agents: [seat('a'), seat('b')], store, env: {} };
    const { runId = '', status } = await council(options);
    expect(status).toBe('consensus');

    const paid = calls;
    expect(await council({ ...options, runId })).toMatchObject({ status, runId });
    expect(calls).toBe(paid);
    expect(await listRuns({ store })).toMatchObject([{ reference: runId, protocol: 'council' }]);
    const run = await openRun(runId, { store });
    expect(await run.verify()).toMatchObject({ violations: [] });
  });
}
