import { expect, test } from '@jest/globals';
import { scratchProject } from '../support/project.js';

const SCHEMA = { type: 'object', required: ['answer'], properties: { answer: { type: 'number' } } };
const project = scratchProject({
  files: { 'schema.json': JSON.stringify(SCHEMA), 'bad.json': '{"type": 7}' },
  git: false,
});
project.agents({
  good: `console.log('Here: ' + JSON.stringify({ answer: 42, prompt, cwd: process.cwd() }))`,
  junk: `console.log('no idea')`,
  mute: '',
  wrong: `console.log(JSON.stringify({ answer: turn.problems.length > 0 ? 42 : 'many' }))`,
  crash: `console.error('boom'); process.exit(7)`,
  limited: `console.error('Error: 429 rate limit exceeded'); process.exit(1)`,
  out: `console.error('Error: not logged in'); process.exit(1)`,
  slow: `setInterval(() => {}, 1000)`,
  loud: `console.log('x'.repeat(5000))`,
});
project.program(
  'claude',
  `console.log(process.argv[2] === '--version' ? '9.9.9 (scripted)' : '{"answer":1}')`,
);

const run = (flags: string, options = {}) =>
  project.plenum(`provider run --json ${flags}`.split(' '), options);
const call = (provider: string, options = {}) =>
  run(`--schema schema.json --prompt hi --provider ${provider}`, options);

test('ls lists each provider with its status, version and capabilities', async () => {
  const listed = (await project.plenum(['provider', 'ls', '--json'])).json();
  expect(listed).toMatchObject({ schema_version: 'v1', ok: true });
  expect(listed.providers).toEqual(
    expect.arrayContaining([
      expect.objectContaining({
        id: 'claude',
        status: 'ready',
        version: '9.9.9 (scripted)',
        capabilities: expect.any(Object),
      }),
      expect.objectContaining({ id: 'codex', status: 'missing' }),
    ]),
  );
});

test('a call answers with the JSON that fits the schema, from the folder of the caller', async () => {
  const ran = await run('--provider good --schema schema.json -', { stdin: 'How many?' });
  expect(ran.code).toBe(0);
  expect(ran.json()).toMatchObject({
    schema_version: 'v1',
    ok: true,
    provider: 'good',
    args: [],
    stdout: expect.stringMatching(/^Here: /),
    json: {
      answer: 42,
      cwd: project.root,
      prompt: expect.stringMatching(/^How many\?[^]*"required":\["answer"\]/),
    },
    attempts: { cli_attempts: 1, terminal_reason: 'success', retryable: false },
    diagnostics: { provider_exit_code: 0, verdict_source: 'final_message', timeout_sec: 300 },
  });
});

test('a request as JSON gives its model and effort to the CLI', async () => {
  const request = {
    schema_version: 'v1',
    provider: 'claude',
    schema_path: 'schema.json',
    prompt: 'hi',
    model: 'opus',
    effort: 'low',
  };
  const { args } = (await run('--request-json -', { stdin: JSON.stringify(request) })).json<{
    args: string[];
  }>();
  expect(args.join(' ')).toContain('--model opus --effort low');
});

test.each([
  ['junk', 'PROVIDER_INVALID_JSON', 'invalid_json', 1],
  ['mute', 'PROVIDER_INVALID_JSON', 'missing_provider_output', 1],
  ['wrong', 'PROVIDER_SCHEMA_VALIDATION', 'schema_validation', 1],
  ['crash --max-attempts 2', 'PROVIDER_EXIT', 'provider_exit_terminal', 2],
  ['limited', 'PROVIDER_EXIT', 'provider_exit_transient', 1],
  ['out --max-attempts 3', 'PROVIDER_AUTH_REQUIRED', 'provider_auth_required', 1],
  ['slow --timeout-sec 1', 'PROVIDER_TIMEOUT', 'provider_timeout', 1],
  ['loud --max-output-bytes 100', 'PROVIDER_OUTPUT_CAP_EXCEEDED', 'output_cap_exceeded', 1],
  ['codex', 'PROVIDER_MISSING', 'provider_missing', 0],
  ['anthropic --model m', 'PROVIDER_AUTH_REQUIRED', 'provider_auth_required', 0],
  ['nobody', 'PROVIDER_UNSUPPORTED', 'unsupported_provider', 0],
  ['good --sandbox danger-full-access', 'PROVIDER_UNSUPPORTED_OPTION', 'runtime_policy.sandbox', 0],
])('a failed call to %s exits 0 with %s', async (provider, code, reason, attempts) => {
  const ran = await call(provider);
  expect(ran.code).toBe(0);
  expect(ran.json()).toMatchObject({
    ok: false,
    code,
    retryable: false,
    attempts: { terminal_reason: reason, cli_attempts: attempts },
  });
});

test('a second attempt is told what was wrong with the first', async () => {
  expect((await call('wrong --max-attempts 2')).json()).toMatchObject({
    ok: true,
    attempts: { cli_attempts: 2 },
  });
});

test('the recursion guard blocks a nested call unless --max-depth allows it', async () => {
  const env = { CONSENSUS_PARENT_HOST: 'codex', CONSENSUS_DEPTH: '1' };
  expect((await call('good', { env })).json()).toMatchObject({
    code: 'HOST_RECURSION_BLOCKED',
    attempts: { cli_attempts: 0 },
    diagnostics: { guard: 'blocked', host_relation: 'different_host' },
  });
  expect((await call('good --max-depth 2', { env })).json()).toMatchObject({ ok: true });
});

test.each([
  '--provider good --prompt hi',
  '--provider good --schema schema.json',
  '--provider good --schema schema.json --prompt hi -',
  '--provider good --schema absent.json --prompt hi',
  '--provider good --schema bad.json --prompt hi',
  '--provider good --schema schema.json --prompt hi --max-attempts none',
  '--request-json schema.json',
  '--unknown',
])('wrong usage exits 2 with one envelope: %s', async (flags) => {
  const ran = await run(flags);
  expect(ran.code).toBe(2);
  expect(ran.json()).toMatchObject({
    schema_version: 'v1',
    ok: false,
    code: 'CONSENSUS_CLI_USAGE',
  });
});
