import { expect, test } from '@jest/globals';
import path from 'node:path';
import { council, decide, listRuns, openRun, panel, review, type RunStore } from 'plenum';
import {
  scriptedPanelist,
  scriptedPeer,
  scriptedReviewer,
  scriptedSeat,
  storeContract,
} from 'plenum/testing';
import { emptyDir } from './scratch-dir.js';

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
    expect(await run.verify()).toMatchObject({ violations: [], warnings: [] });
    expect((await run.status()).outcome).toMatchObject({ status, run_id: runId });
  });

  test('a run that is deleted under its reader is not found', async () => {
    const store = makeStore();
    const options = { topic: 'Tabs?', agents: [scriptedSeat('a')], store, runId: 'run', env: {} };
    await council({ ...options, budget: { maxCalls: 1 } });
    const run = await openRun('run', { store });
    await store.delete('run');
    for (const verb of [() => run.status(), () => run.transcript(), () => run.answer('Go on.')]) {
      await expect(verb()).rejects.toMatchObject({ code: 'RUN_NOT_FOUND' });
    }
    expect(await store.open('run').journal.offers()).toEqual([]);
  });

  test('keeps the other protocols, which verify with NUL and a lone surrogate in them', async () => {
    const odd = 'Odd\0 \uD83D text.';
    const shared = { store: makeStore(), env: {} };
    const two = <TAgent>(make: (id: string) => TAgent) => ['a', 'b'].map(make);
    const peers = two((id) =>
      scriptedPeer(id, ({ round }) => (round === 1 ? { recommends: odd } : undefined)),
    );
    const panelists = two((id) => scriptedPanelist(id, () => ({ claims: [odd] })));
    const diff = `--- a/a.js\n+++ b/a.js\n@@ -1 +1 @@\n-old\n+new\n`;
    const finding = { title: odd, file: 'a.js', line: 1, body: odd };
    const reviewers = two((id) => scriptedReviewer(id, () => ({ findings: [finding] })));
    const results = [
      await decide({
        ...shared,
        options: 'A or B?',
        peers,
        output: path.join(emptyDir(), 'out.md'),
      }),
      await panel({ ...shared, question: 'Tabs?', agents: panelists }),
      await review({ ...shared, diff, agents: reviewers }),
    ];
    expect(results.map(({ status }) => status)).toEqual(['converged', 'answered', 'findings']);
    for (const { runId = '' } of results) {
      expect((await (await openRun(runId, shared)).verify()).violations).toEqual([]);
    }
  });
}
