import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { commandAgent, type CommandAgentOptions } from '@plenum/adapters';
import { scratchFolder, SYSTEM_ENV } from '../system/support.js';
import { program, shellAgent, take, TURN } from './command-support.js';

const PRINT_ARGUMENTS = 'printf "%s|" "$@"';

async function environmentOf(env: Record<string, string>): Promise<Record<string, string>> {
  const { text } = await take(shellAgent('env', { env: { ...SYSTEM_ENV, ...env } }));
  return Object.fromEntries(text.split('\n').map((line) => line.split('=')));
}

describe('a command agent', () => {
  it('starts in its workspace, with the prompt on stdin and its turn in a file elsewhere', async () => {
    const cwd = scratchFolder();
    const agent = shellAgent(
      'echo "$PWD"; echo "$PLENUM_TURN"; cat "$PLENUM_TURN"; echo; ls -A; cat',
    );
    const [dir, turnFile = '', turn = '', ...rest] = (await take(agent, { cwd })).text.split('\n');
    expect([dir, JSON.parse(turn), rest]).toEqual([cwd, TURN, ['Decide.']]);
    expect(existsSync(path.dirname(turnFile))).toBe(false);
  });

  it('is found on its own PATH', async () => {
    const env = { PATH: path.dirname(program('echo found', 'mine')) };
    expect((await take(commandAgent({ id: 'a', command: 'mine', env }))).text).toBe('found\n');
    expect((await take(commandAgent({ id: 'a', command: 'sh', env }))).failure).toMatchObject({
      code: 'PROVIDER_MISSING',
      message: 'sh is not on PATH',
    });
  });

  it('inherits logins and settings, but no forge token and no marker of a parent agent', async () => {
    const kept = [
      'CLAUDE_CODE_OAUTH_TOKEN',
      'CLAUDE_CODE_USE_BEDROCK',
      'COPILOT_GITHUB_TOKEN',
      'HTTPS_PROXY',
      'CODEX_HOME',
    ];
    const withheld = [
      'CLAUDECODE',
      'CLAUDE_CODE_ENTRYPOINT',
      'CODEX_SANDBOX',
      'GEMINI_CLI',
      'AI_AGENT',
      'GH_TOKEN',
      'GITHUB_TOKEN',
      'GH_ENTERPRISE_TOKEN',
      'GITLAB_TOKEN',
      'CI_JOB_TOKEN',
      'GIT_DIR',
    ];
    const names = [...kept, ...withheld];
    const env = await environmentOf(Object.fromEntries(names.map((name) => [name, '1'])));
    expect(names.filter((name) => name in env)).toEqual(kept);
  });

  it('may be launched from an agent, but may not launch agents in its turn', async () => {
    const env = await environmentOf({ CLAUDECODE: '1' });
    expect(env).toMatchObject({
      CONSENSUS_PARENT_HOST: 'claude',
      CONSENSUS_DEPTH: '1',
      CONSENSUS_RUN_ID: 'local',
    });
    expect((await take(shellAgent('echo ran', { env }))).failure?.code).toBe(
      'HOST_RECURSION_BLOCKED',
    );
    expect((await take(shellAgent('echo ran', { env, maxDepth: 2 }))).text).toBe('ran\n');
    expect(await environmentOf({})).not.toHaveProperty('CONSENSUS_DEPTH');
  });

  it.each<[Partial<CommandAgentOptions>, string]>([
    [{ args: ['--model', '{model}', '-x'], model: 'm $&' }, '--model|m $&|-x|'],
    [{ args: ['--model', '{model}', '-x', '--effort={effort}'], model: 'cli-default' }, '-x|'],
    [{ args: ['run', '{model}'] }, 'run|'],
    [
      { args: ['run', '-m', 'old', '--thinking', 'low'], model: 'new' },
      'run|-m|new|--thinking|low|',
    ],
    [{ args: ['-m', 'python_module'], model: 'new' }, '-m|python_module|'],
    [{ args: ['-x'], model: 'm', effort: 'high' }, '-x|'],
    [
      {
        args: ['-x'],
        modelFlag: '--llm',
        model: 'm',
        effortFlag: '-e',
        profileFlag: '-P',
        profile: 'p',
        promptMode: 'argv',
      },
      '-x|--llm|m|-P|p|Decide.|',
    ],
    [{ args: ['--print', '-x'], promptMode: 'flag:--print' }, '-x|--print|Decide.|'],
    [{ args: ['--prompt={prompt}', '{other}'], promptMode: 'arg' }, '--prompt=Decide.|{other}|'],
  ])('turns %j into %s', async (options, expected) => {
    expect((await take(shellAgent(PRINT_ARGUMENTS, options))).text).toBe(expected);
  });

  it('fills placeholders with the workspace, and leaves the prompt as text', async () => {
    const [cwd, prompt] = [scratchFolder(), '{root} $(touch x) "; $&'];
    const agent = shellAgent(PRINT_ARGUMENTS, { args: ['{deck}', '{prompt}'], promptMode: 'arg' });
    expect((await take(agent, { cwd, prompt })).text).toBe(`${cwd}/parley-deck|${prompt}|`);
  });

  const prompt = 'é€ List<T>\n'.repeat(75_000);
  const digest = createHash('sha256').update(prompt).digest('hex');
  const FOLLOW_POINTER = `for last; do :; done
    echo "$last" | grep -q "SHA-256: ${digest}" && cat "$(echo "$last" | sed -n 's/^File: //p')"`;

  it.each<[Partial<CommandAgentOptions>, string]>([
    [{ promptMode: 'stdin' }, 'cat'],
    [{ promptMode: 'argv' }, FOLLOW_POINTER],
    [{ promptMode: 'flag:--print' }, FOLLOW_POINTER],
    [{ promptMode: 'arg', args: ['{prompt_path}'] }, 'cat "$1"'],
  ])('gets a 1 MiB prompt whole with %j', async (options, script) => {
    const { text, failure } = await take(shellAgent(script, options), { prompt });
    expect(Buffer.byteLength(prompt)).toBeGreaterThan(1024 * 1024);
    expect([failure, text === prompt]).toEqual([undefined, true]);
  });
});
