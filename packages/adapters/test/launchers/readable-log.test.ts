import { expect, test } from '@jest/globals';
import { readableLog } from '../../src/index.js';

const assistant = (...content: object[]) => ({ type: 'assistant', message: { content } });
const update = (it: object) => ({ jsonrpc: '2.0', params: { update: it } });

test.each<[string, (string | object)[], string]>([
  [
    'claude',
    [
      { type: 'system', subtype: 'init' },
      assistant({ type: 'text', text: 'Looking.' }),
      assistant({ type: 'tool_use', name: 'Read', input: { file_path: 'app.js' } }),
      { type: 'result', result: 'Looking.' },
    ],
    'Looking.\n<Read app.js>',
  ],
  ['codex', [{ type: 'item.completed', item: { type: 'agent_message', text: 'Hi.' } }], 'Hi.\n'],
  ['gemini', ['{', '  "response": "Hi."', '}'], ''],
  [
    'gemini',
    [
      update({ sessionUpdate: 'tool_call', kind: 'read', title: 'app.js' }),
      update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: 'Hi.' } }),
    ],
    '<read app.js>Hi.',
  ],
  ['my-own', ['working', { vote: 'yes' }], 'working\n{"vote":"yes"}\n'],
])('the log of %s reads as text and tool calls', (adapter, lines, expected) => {
  let shown = '';
  const read = readableLog(adapter, {
    text: (text) => void (shown += text),
    tool: (name, detail) => void (shown += `<${name} ${detail}>`),
    hide: () => undefined,
  });
  for (const line of lines) read(typeof line === 'string' ? line : JSON.stringify(line));
  expect(shown).toBe(expected);
});
