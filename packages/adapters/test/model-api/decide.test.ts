import { expect, test } from '@jest/globals';
import { decide } from '@plenum/adapters/library';
import { merge, revise } from '../../../core/test/decide/support.js';
import { agentAt, mockModel, WIRES } from './mock.js';

test('options of 1 MiB reach a peer on each wire format whole, and the peers converge', async () => {
  const head = '# Which queue?\n\n- A: a table, as List<T> in Köln\n- B: Redis\n';
  const tail = '\nThe last line.\n';
  const options = head + 'x'.repeat(2 ** 20 - Buffer.byteLength(head + tail)) + tail;
  const { url, asked } = await mockModel(({ prompt }) => {
    if (prompt.includes('synthesized_artifact')) return JSON.stringify(merge('Use the table.'));
    const verdict = prompt.includes('"CONVERGED"') ? 'CONVERGED' : 'ACCEPT';
    const endorsement = { verdict, reasoning: 'It is sound.', concerns: [] };
    return JSON.stringify(
      prompt.includes('Use the table.') ? endorsement : revise('Use the table.'),
    );
  });

  const peers = WIRES.map((wire) => agentAt(url, wire));
  expect(await decide({ options, peers, env: {} })).toMatchObject({
    status: 'converged',
    recommendation: expect.stringContaining('Use the table.'),
  });
  expect(new Set(asked.map(({ path }) => path))).toEqual(
    new Set(['/v1/messages', '/v1/chat/completions']),
  );
  expect(asked.filter(({ prompt }) => !prompt.includes(options))).toHaveLength(0);
});
