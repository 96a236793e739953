// Jest cannot link two lazy imports at once when they share modules, so these load first.
import '@ai-sdk/anthropic';
import '@ai-sdk/openai-compatible';
import 'ai';
import { expect, test } from '@jest/globals';
import { decide } from '../../src/library.js';
import { agentAt, mockModel, type Asked } from './mock.js';
import { merge, OPTIONS, revise } from '../../../core/test/decide/support.js';

function play({ prompt }: Asked): string {
  if (prompt.includes('You are the editor')) return JSON.stringify(merge('Over HTTP'));
  const reviews = prompt.includes('# The text under review');
  return JSON.stringify(
    reviews ? { verdict: 'CONVERGED', reasoning: 'Sound.', concerns: [] } : revise('X'),
  );
}

test('peers on both model APIs decide, and each gets 1 MiB of options whole', async () => {
  const { url, asked } = await mockModel(play);
  const options = `${OPTIONS.padEnd(2 ** 20 - 3, 'x')}END`;
  const result = await decide({
    options,
    peers: [agentAt(url, 'anthropic'), agentAt(url, 'openai')],
  });
  expect(result).toMatchObject({
    status: 'converged',
    recommendation: 'Over HTTP',
    usage: { calls: 5 },
  });
  expect(asked.map(({ prompt }) => prompt.includes(options))).toEqual(Array(5).fill(true));
}, 30_000);

test.each([
  [401, 'PROVIDER_AUTH_REQUIRED'],
  [402, 'PROVIDER_QUOTA_EXHAUSTED'],
  [404, 'PROVIDER_UNSUPPORTED_OPTION'],
])(
  'a synthesizer that is refused with %i is named with its cause and a remedy',
  async (status, code) => {
    const peers = await mockModel(play);
    const editor = await mockModel(() => ({ status, error: { message: 'Refused.' } }));
    const result = await decide({
      options: OPTIONS,
      peers: [agentAt(peers.url, 'anthropic'), agentAt(peers.url, 'openai')],
      synthesizer: agentAt(editor.url, 'openai', { id: 'editor' }),
    });
    expect(result).toMatchObject({
      status: 'paused',
      pause: {
        failures: [{ task: { agent: 'editor' }, failure: { code, remedy: expect.any(String) } }],
      },
      usage: { calls: 3 },
    });
  },
);
