import { fileURLToPath } from 'node:url';
import { describe, expect, test } from '@jest/globals';
import { acpAgent, claude, gemini } from '@plenum/adapters';
import { agentAt, KEY, launch, mockModel, WIRES } from '../model-api/mock.js';
import { SYSTEM_ENV } from '../system/support.js';
import { program, shellAgent, take } from './command-support.js';

function watcher() {
  const [shown, hidden]: [string[], string[]] = [[], []];
  const live = {
    text: (text: string) => void shown.push(text),
    tool: (name: string, detail = '') => void shown.push(`[${name} ${detail}]`),
    hide: (secrets: readonly string[]) => void hidden.push(...secrets),
  };
  return { shown, hidden, live };
}

describe.each(WIRES)('a model that is watched over the %s wire format', (wire) => {
  const content = 'A word. '.repeat(200);
  const usage = { prompt_tokens: 11, completion_tokens: 7, input_tokens: 11, output_tokens: 7 };

  test.each([
    ['answers', { content, usage, model: 'm' }, content, undefined],
    [
      'is cut off',
      { content, usage, model: 'm', finishReason: 'length' },
      content,
      'PROVIDER_TRUNCATED',
    ],
    ['fails', { status: 429, error: { message: 'Slow down.' } }, '', 'PROVIDER_RATE_LIMITED'],
  ])('%s as it does unwatched, after the same request', async (_, reply, text, code) => {
    const { url, asked } = await mockModel(() => reply);
    const { shown, hidden, live } = watcher();
    const result = await launch(agentAt(url, wire), { live });
    expect(result.failure?.code).toBe(code);
    expect(await launch(agentAt(url, wire))).toEqual(result);
    expect(asked[0]?.body).toEqual(asked[1]?.body);
    expect(shown.join('')).toBe(text);
    expect(shown.every(({ length }) => length <= 500)).toBe(true);
    expect(hidden).toEqual([KEY]);
  });
});

test('a plain program shows its stdout, and names the secrets that it was given', async () => {
  const { shown, hidden, live } = watcher();
  const agent = shellAgent('echo Reply; echo Noise >&2', { extraEnv: { MY_KEY: 'its-own-key' } });
  expect(await take(agent, { live })).toEqual(await take(agent));
  expect([shown.join(''), hidden]).toEqual(['Reply\n', ['its-own-key']]);
});

test('Claude Code prints pieces only when watched, and they stay out of the log', async () => {
  const piece = (text: string) => ({ type: 'stream_event', event: { delta: { text } } });
  const call = { type: 'tool_use', name: 'Read', input: { file_path: 'a.md' } };
  const [first, ...rest] = [
    piece('Lo'),
    piece('oking'),
    { type: 'assistant', message: { content: [call] } },
    { type: 'result', result: 'Done.' },
  ].map((line) => JSON.stringify(line));
  // The first line comes in two writes, and the last has no end.
  const script = `printf %s '${first?.slice(0, 9)}'; sleep 0.05; printf %s '${[first?.slice(9), ...rest].join('\r\n')}'`;
  const agent = claude({ command: program(script), env: SYSTEM_ENV });
  const { shown, live } = watcher();
  let log = '';

  const watched = await launch(agent, { live, onOutput: (_, text) => (log += text) });
  const unwatched = await launch(agent);
  expect(watched.process?.args).toEqual([
    '--include-partial-messages',
    ...(unwatched.process?.args ?? []),
  ]);
  expect([watched.text, ...shown]).toEqual(['Done.', 'Lo', 'oking', '[Read a.md]']);
  expect(log).toBe(rest.slice(1).join('\r\n'));
});

test('a CLI that prints only a report shows its reply at the end', async () => {
  const { shown, live } = watcher();
  const command = program(`echo '{"response":"Done.","stats":{}}'`);
  await take(gemini({ command, env: SYSTEM_ENV }), { live });
  expect(shown).toEqual(['Done.']);
});

test('an ACP agent shows its words and its tool calls', async () => {
  const args = [fileURLToPath(new URL('fixtures/acp-agent.mjs', import.meta.url))];
  const agent = acpAgent({ id: 'a', command: process.execPath, args, env: {} });
  const { shown, live } = watcher();
  await take(agent, { live, prompt: JSON.stringify({ calls: [['read', 'a.md']] }) });
  expect(shown).toEqual(['Let me look.', '[read read]', 'reject_once']);
});
