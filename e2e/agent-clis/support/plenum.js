import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { machine, writeFiles } from './machine.js';
import { modelServer } from './model-server.js';

export const BIN = path.join(import.meta.dirname, '../../../dist/bin.js');

/**
 * A machine with these CLIs installed, on which `plenum` is run as a user would. Their model is
 * `script(request, name, user)`.
 */
export async function userWith(test, names, script) {
  const servers = {};
  for (const name of names) {
    servers[name] = await modelServer(test, (request) => script(request, name, user));
  }
  const { env, project } = machine(
    test,
    Object.fromEntries(names.map((name) => [name, servers[name].url])),
  );
  writeFiles(env.HOME, { '.gitconfig': '[user]\nname = Test\nemail = test@example.invalid\n' });

  const user = {
    env,
    project,
    servers,
    git: (...args) => execFileSync('git', args, { cwd: project, env, encoding: 'utf8' }),
    plenum: (...args) => plenum(args, { cwd: project, env }),
    turnOf: (agent) => openTurns(env.TMPDIR).find(({ turn }) => turn.agent === agent),
  };
  return user;
}

function plenum(args, options) {
  return new Promise((resolve) => {
    const limits = { timeout: 360_000, maxBuffer: 2 ** 26 };
    execFile(
      process.execPath,
      [BIN, ...args],
      { ...options, ...limits },
      (error, stdout, stderr) => {
        const values = stdout.split('\n').filter((line) => /^\{.*\}$/.test(line));
        const log = `${stdout.slice(-3000)}\n${stderr.slice(-3000)}`;
        resolve({
          code: error ? error.code : 0,
          stdout,
          events: values.map((line) => JSON.parse(line)),
          log,
        });
      },
    );
  });
}

/** A model would work the turn out from its prompt. The script looks at `PLENUM_TURN` instead. */
function openTurns(tmp) {
  return fs.readdirSync(tmp).flatMap((name) => {
    const file = path.join(tmp, name, 'turn.json');
    try {
      return [{ file, turn: JSON.parse(fs.readFileSync(file, 'utf8')) }];
    } catch {
      return []; // Another folder, or a turn that has just ended.
    }
  });
}
