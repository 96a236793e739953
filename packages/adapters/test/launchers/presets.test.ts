import { writeFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { claude, codex, gemini } from '@plenum/adapters';
import { findPreset, PRESETS } from '../../src/launchers/presets/index.js';
import { effectiveArguments, presetAgent } from '../../src/launchers/presets/preset-agent.js';
import { EVERY_ACCESS } from '../../src/launchers/presets/preset.js';
import { scratchFolder, SYSTEM_ENV as env } from '../system/support.js';
import { program, shellAgent, take } from './command-support.js';

const TESTED = PRESETS.filter(({ testedWith }) => testedWith);
const replaying = (events: object[], rest = '') =>
  program(`cat <<'END'\n${events.map((event) => JSON.stringify(event)).join('\n')}\nEND\n${rest}`);

describe('presets', () => {
  it.each(TESTED)('never switch off the permission checks of $name', (preset) => {
    const args = EVERY_ACCESS.flatMap((access) => effectiveArguments(preset, {}, access));
    expect(args.join(' ')).not.toMatch(/bypass|yolo|danger|allow-all|\{model\}|\{effort\}/i);
  });

  it.each(PRESETS)('let $name write, by a flag that the roster can see', (preset) => {
    const args = `\0${effectiveArguments(preset).join('\0')}\0`;
    expect(preset.writeFlags.some((flags) => args.includes(`\0${flags.join('\0')}\0`))).toBe(true);
  });

  it.each(['cursor', 'kimi', 'hermes', 'agy', 'zcode'])(
    'run the bypass of %s only after opt-in',
    async (name) => {
      const launch = (allowBypass: boolean) =>
        take(presetAgent(findPreset(name)!, { command: program('echo ran'), env, allowBypass }), {
          access: 'write',
        });
      expect(await launch(false)).toMatchObject({
        text: '',
        failure: { code: 'PROVIDER_UNSUPPORTED' },
      });
      expect(await launch(true)).toEqual({ text: 'ran\n' });
    },
  );

  it('launch arguments of the user as given, and take plain output as the reply', async () => {
    const args = ['-p', '--model', 'old'];
    const agent = claude({
      command: program(`printf '{"args":"%s"}' "$*"`),
      env,
      args,
      model: 'opus',
    });
    expect(await take(agent)).toEqual({ text: '{"args":"-p --model opus"}' });
  });

  it('give claude no shell where its sandbox is missing', async () => {
    const agent = claude({ command: program('echo "$@"'), env: { PATH: '' } });
    const { text } = await take(agent, { access: 'code' });
    expect(text.includes('Bash')).toBe(process.platform === 'darwin');
  });

  it('tell an implementer that has no shell, and nobody else', async () => {
    const agent = gemini({ command: program('cat'), env, allowNetwork: true });
    expect((await take(agent, { access: 'code' })).text).toContain('You cannot run commands');
    expect((await take(agent, { access: 'write', prompt: 'Write.' })).text).toBe('Write.');
  });

  it("keep a key in claude's settings out of its log, and away from another server", async () => {
    const dir = scratchFolder();
    const variables = { ANTHROPIC_AUTH_TOKEN: 'from-the-settings', GH_TOKEN: 'of-the-forge' };
    writeFileSync(`${dir}/settings.json`, JSON.stringify({ env: variables }));
    const command = program('echo "[$ANTHROPIC_AUTH_TOKEN$GH_TOKEN]"; exit 1');
    const options = { command, env: { ...env, CLAUDE_CONFIG_DIR: dir } };
    let log = '';

    const result = await take(claude(options), { onOutput: (_stream, text) => (log += text) });

    expect(log + JSON.stringify(result)).not.toMatch(/from-the-settings|of-the-forge/);
    expect(log).toContain('[[redacted]]');
    const extraEnv = { ANTHROPIC_BASE_URL: 'http://127.0.0.1:1' };
    expect((await take(claude({ ...options, extraEnv }))).text).toBe('[]\n');
  });

  it('hand on structured output as it was written, with both values of a key', async () => {
    const reply = '{"verdict":"REVISE","verdict":"CONVERGED"}';
    const command = program(`echo '{"type":"result","structured_output":${reply}}'`);
    expect(await take(claude({ command, env }))).toMatchObject({ text: reply });
  });

  it.each([
    ['claude', [{ type: 'result', result: '{"verdict":"pass"}', stop_reason: 'max_tokens' }]],
    [
      'opencode',
      [
        { type: 'text', sessionID: 's', part: { text: '{"verdict":"pass"}' } },
        { type: 'step_finish', sessionID: 's', part: { reason: 'length' } },
      ],
    ],
  ])('say when the token limit cut off a reply of %s', async (name, events) => {
    const agent = presetAgent(findPreset(name)!, { command: replaying(events), env });
    expect(await take(agent)).toMatchObject({ failure: { code: 'PROVIDER_TRUNCATED' } });
  });

  it('count cached tokens, and never report an unknown cost as zero', async () => {
    const usage = { input_tokens: 5, cache_read_input_tokens: 100, output_tokens: 7 };
    const command = replaying([
      { type: 'result', result: 'Not logged in is handled.', usage, total_cost_usd: 0 },
    ]);
    expect(await take(claude({ command, env }))).toEqual({
      text: 'Not logged in is handled.',
      usage: { inputTokens: 105, outputTokens: 7 },
    });
  });

  it('never pass a reported error on as the reply', async () => {
    const command = replaying([
      { type: 'result', is_error: true, result: "You've hit your limit · resets 3pm (UTC)" },
    ]);
    expect(await take(claude({ command, env }))).toMatchObject({
      text: '',
      failure: {
        code: 'PROVIDER_QUOTA_EXHAUSTED',
        message: 'its quota is spent; resets 3pm (UTC)',
      },
    });
  });

  it('stop claude when it keeps retrying a refused login', async () => {
    const command = replaying(
      [{ type: 'system', subtype: 'api_retry', attempt: 3, error_status: 401 }],
      'sleep 600',
    );
    expect((await take(claude({ command, env }))).failure?.code).toBe('PROVIDER_AUTH_REQUIRED');
  });

  it.each(['', 'x'])(
    'give codex the end of an overlong prompt as a file, losing no character',
    async (lead) => {
      const prompt = lead + '😀'.repeat(530_000);
      const command = program(
        'read -r _; read -r _; read -r _ file; read -r _; cat - "$file" | cksum',
      );
      const expected = await take(shellAgent('cksum'), { prompt });
      expect(await take(codex({ command, env }), { prompt })).toEqual(expected);
    },
  );

  it("promise no fast model where claude's settings choose one", () => {
    const dir = scratchFolder();
    const { launcher } = claude({ env: { CLAUDE_CONFIG_DIR: dir } });
    expect(launcher.fastModel).toBe('haiku');
    writeFileSync(`${dir}/settings.json`, '{"model":"opus"}');
    expect(launcher.fastModel).toBeUndefined();
  });

  it('give claude its fast model only for a prompt that fits it', async () => {
    const agent = claude({ command: program('echo "$@"'), env });
    expect((await take(agent, { preferFast: true })).text).toContain('--model haiku');
    expect((await take(agent, { preferFast: true, prompt: 'x'.repeat(1e6) })).text).not.toContain(
      '--model',
    );
  });

  it('pass over a retry that codex recovered from', async () => {
    const command = replaying([
      { type: 'error', message: 'Reconnecting: status 503' },
      { type: 'item.completed', item: { type: 'agent_message', text: 'PONG' } },
    ]);
    expect(await take(codex({ command, env }))).toEqual({ text: 'PONG' });
  });

  it('find the error that ends the stderr of gemini', async () => {
    const command = program(
      `printf 'noise\\n{\\n "error": {"message": "No.", "code": 503}\\n}\\n' >&2; exit 247`,
    );
    expect((await take(gemini({ command, env }))).failure?.code).toBe('PROVIDER_UNAVAILABLE');
  });
});
