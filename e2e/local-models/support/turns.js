import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { apiAgent } from '../../../dist/lib/adapters.js';
import { env, home } from './servers.js';

const inProject = (file) => fileURLToPath(new URL(`../../../${file}`, import.meta.url));

export const GOAL_CHECK = JSON.parse(
  fs.readFileSync(inProject('packages/core/src/protocols/parley/turns/goal-check.schema.json')),
);

/** One call of a new agent. */
export function ask(options, { prompt = 'Hello?', schema = null, timeoutMs = 90_000 } = {}) {
  const { launcher } = apiAgent({
    provider: 'openai-compatible',
    model: 'tiny',
    env: {},
    ...options,
  });
  return launcher.launch({ turn: { agent: 'a', schema }, prompt, access: 'none', timeoutMs });
}

export function configure(...lines) {
  fs.mkdirSync(`${home}/.parley`, { recursive: true });
  fs.writeFileSync(`${home}/.parley/agents.toml`, lines.join('\n'));
}

/** Runs the built command. */
export function plenum(args, moreEnv = {}) {
  const options = { cwd: home, env: { ...env, ...moreEnv } };
  return new Promise((resolve) => {
    execFile(process.execPath, [inProject('dist/bin.js'), ...args], options, (error, out, err) =>
      resolve({ code: error?.code ?? 0, output: out + err }),
    );
  });
}

export async function post(url, body) {
  const response = await fetch(url, { method: 'POST', body: JSON.stringify(body) });
  return { status: response.status, ...(await response.json()) };
}
