import assert from 'node:assert/strict';
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { RETRY_BY_FAILURE } from '@plenum/core';
import type { Launcher, LaunchRequest, LaunchResult } from '@plenum/core';
import type { ContractCase } from './transport-contract.js';

/**
 * Makes your launcher, connected to a stand-in for whatever it calls. That stand-in replies with
 * the prompt (`echo`), breaks down (`fail`) or never replies (`hang`).
 */
export type LauncherMaker = (behaviour: 'echo' | 'fail' | 'hang') => Launcher | Promise<Launcher>;

const PATIENCE_MS = 20_000;
const MOMENT_MS = 100;

const CASES: Record<string, (make: LauncherMaker) => Promise<void>> = {
  async 'the prompt arrives unchanged, and the reply comes back'(make) {
    const prompt = '--flag "quoted" \'too\' $HOME `date` {model} \\n é ✅\n\n  last line';
    const { text, failure, usage } = await launch(await make('echo'), { prompt });
    assert.equal(failure, undefined);
    assert.equal(text.trim(), prompt);
    const figures = [usage?.inputTokens, usage?.outputTokens, usage?.costUsd];
    assert.ok(
      figures.every((figure) => figure === undefined || (Number.isFinite(figure) && figure >= 0)),
      'A figure of the usage is neither absent nor an amount.',
    );
  },

  async 'a long prompt is not cut'(make) {
    const prompt = `${'é word '.repeat(50_000)}end`;
    const { text } = await launch(await make('echo'), { prompt });
    assert.ok(text.trim() === prompt, `${text.length} of ${prompt.length} characters came back.`);
  },

  async 'turns that are taken at once stay apart'(make) {
    const launcher = await make('echo');
    const prompts = ['one', 'two', 'three'];
    const results = await Promise.all(prompts.map((prompt) => launch(launcher, { prompt })));
    assert.equal(results.map(({ text }) => text.trim()).join(), prompts.join());
  },

  async 'a failure is a result with a known code and a cause, not a rejection'(make) {
    const { failure } = await launch(await make('fail'));
    assert.ok(failure, 'The result has no failure.');
    assert.ok(Object.hasOwn(RETRY_BY_FAILURE, failure.code), `${failure.code} is no failure code.`);
    assert.notEqual(failure.message.trim(), '');
  },

  async 'a turn that outlasts its timeout ends with PROVIDER_TIMEOUT'(make) {
    const { failure } = await launch(await make('hang'), { timeoutMs: MOMENT_MS });
    assert.equal(failure?.code, 'PROVIDER_TIMEOUT');
  },

  async 'a signal that aborts, during the turn or before it, ends it with INTERRUPTED'(make) {
    const launcher = await make('hang');
    for (const signal of [AbortSignal.timeout(MOMENT_MS), AbortSignal.abort()]) {
      assert.equal((await launch(launcher, { signal })).failure?.code, 'INTERRUPTED');
    }
  },
};

/**
 * What every `Launcher` must do, for any test runner:
 * `for (const { name, run } of launcherContract(makeLauncher)) it(name, run);`
 */
export function launcherContract(makeLauncher: LauncherMaker): ContractCase[] {
  return Object.entries(CASES).map(([name, check]) => ({ name, run: () => check(makeLauncher) }));
}

async function launch(
  launcher: Launcher,
  given: Partial<LaunchRequest> = {},
): Promise<LaunchResult> {
  const dir = await fs.mkdtemp(path.join(os.tmpdir(), 'plenum-contract-'));
  const who = { protocol: 'contract', kind: 'echo', agent: 'a', round: 1, attempt: 1 };
  const request: LaunchRequest = {
    turn: { id: path.basename(dir), ...who, problems: [], output: null, schema: null, data: {} },
    prompt: 'Say this.',
    access: 'none',
    cwd: launcher.delivery === 'workspace' ? dir : undefined,
    timeoutMs: 2 * PATIENCE_MS,
    ...given,
  };
  let timer: NodeJS.Timeout | undefined;
  const overdue = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error('The launch did not end.')), PATIENCE_MS);
  });
  try {
    return await Promise.race([launcher.launch(request), overdue]);
  } finally {
    clearTimeout(timer);
    await fs.rm(dir, { recursive: true, force: true });
  }
}
