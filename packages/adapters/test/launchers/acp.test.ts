import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from '@jest/globals';
import { acpAgent } from '@plenum/adapters';
import type { Access } from '@plenum/core';
import { scratchFolder } from '../system/support.js';
import { take } from './command-support.js';

const args = [fileURLToPath(new URL('fixtures/acp-agent.mjs', import.meta.url))];
const options = { id: 'a', command: process.execPath, args, env: {} };
const agent = acpAgent(options);

async function granted(access: Access, calls: string[][], cwd = scratchFolder()) {
  const { text } = await take(agent, { access, cwd, prompt: JSON.stringify({ calls }) });
  const answers = text.split(' ');
  expect(answers.filter((answer) => answer.endsWith('_once'))).toHaveLength(calls.length);
  return calls.filter((_call, index) => answers[index] === 'allow_once');
}

describe('an ACP agent', () => {
  it.each<[Access, string[]]>([
    ['none', []],
    ['read', ['read']],
    ['write', ['read', 'edit']],
    ['code', ['read', 'edit', 'delete']],
  ])('with %s access is granted %j', async (access, expected) => {
    const kinds = ['read', 'edit', 'delete', 'execute', 'fetch', 'switch_mode', 'other'];
    const calls = await granted(
      access,
      kinds.map((kind) => [kind, 'new/a.md']),
    );
    expect(calls.map(([kind]) => kind)).toEqual(expected);
  });

  it('is granted no edit outside its workspace, in .git, or of an unnamed file', async () => {
    const [cwd, outside] = [scratchFolder(), scratchFolder()];
    symlinkSync(outside, path.join(cwd, 'link'));
    symlinkSync(path.join(outside, 'absent'), path.join(cwd, 'dangling'));
    const files = [
      `${cwd}/a.md`,
      `${outside}/a.md`,
      `${cwd}2/a.md`,
      '../a.md',
      'link/a.md',
      'link/../a.md',
      'dangling',
      '.git/config',
      '',
    ];
    expect(
      await granted(
        'code',
        files.map((file) => ['edit', file]),
        cwd,
      ),
    ).toEqual([['edit', `${cwd}/a.md`]]);
  });

  it.each([
    [{ error: { code: -32000, message: 'Who are you?' } }, 'PROVIDER_AUTH_REQUIRED'],
    [{ error: { code: 429, message: 'Slow down.' } }, 'PROVIDER_RATE_LIMITED'],
    [{ stopReason: 'max_tokens' }, 'PROVIDER_TRUNCATED'],
    [{ crash: 'Not logged in' }, 'PROVIDER_AUTH_REQUIRED'],
    [{ crash: 'Out of memory' }, 'PROVIDER_EXIT'],
  ])('that ends with %j fails as %s', async (script, code) => {
    expect((await take(agent, { prompt: JSON.stringify(script) })).failure?.code).toBe(code);
  });

  it('is ended when it hangs', async () => {
    const { failure } = await take(agent, { prompt: '{"hang":true}', timeoutMs: 300 });
    expect(failure?.code).toBe('PROVIDER_TIMEOUT');
  });

  it('is not run with another model than the chosen one', async () => {
    const { failure } = await take(acpAgent({ ...options, model: 'm1' }), { prompt: '{}' });
    expect(failure?.code).toBe('PROVIDER_UNSUPPORTED_OPTION');
  });
});
