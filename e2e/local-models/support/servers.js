// Real servers, each with a home of its own. `run` puts them on PATH, in a network of loopback only.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { after } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeTinyModel } from './tiny-model.js';

export const home = fs.mkdtempSync(path.join(os.tmpdir(), 'plenum-models-'));
export const env = { PATH: process.env.PATH, HOME: home };
const started = [];

after(async () => {
  for (const child of started.filter(({ exitCode }) => exitCode === null)) {
    child.kill();
    await once(child, 'exit');
  }
  fs.rmSync(home, { recursive: true, force: true });
});

/** Resolves once `isReady` does. The result gives all that the server has printed. */
async function start(command, args, moreEnv, isReady) {
  const child = spawn(command, args, { cwd: home, env: { ...env, ...moreEnv } });
  started.push(child);
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log += text));
  while (!(await isReady().catch(() => false))) {
    if (child.exitCode !== null) throw new Error(`${command} did not start:\n${log}`);
    await sleep(100);
  }
  return () => log;
}

const answers = (url) => async () => (await fetch(url)).ok;

/** `models` gives the options of each tiny model by its name. */
export async function startOllama(host, models) {
  const own = { OLLAMA_HOST: host, OLLAMA_NO_CLOUD: '1' };
  const log = await start('ollama', ['serve'], own, answers(`http://${host}/api/version`));
  for (const [name, options] of Object.entries(models)) {
    const file = writeTinyModel(path.join(home, `${name}.gguf`), options);
    const template = '{{ range .Messages }}{{ .Content }}\n{{ end }}>';
    const recipe = `FROM ${file}\nTEMPLATE """${template}"""\nPARAMETER num_thread 1\n`;
    fs.writeFileSync(path.join(home, 'Modelfile'), recipe);
    execFileSync('ollama', ['create', name], { cwd: home, env: { ...env, ...own }, stdio: 'pipe' });
  }
  return log;
}

export function startLlamaCpp(port, options, ...args) {
  const model = writeTinyModel(path.join(home, `${port}.gguf`), options);
  const all = ['--model', model, '--port', port, '--threads', 1, '--parallel', 1, ...args];
  return start('llama-server', all.map(String), {}, answers(`http://127.0.0.1:${port}/health`));
}

export function startProxy(port, ...settings) {
  const file = path.join(home, 'tinyproxy.conf');
  fs.writeFileSync(file, [`Port ${port}`, 'Listen 127.0.0.1', ...settings, ''].join('\n'));
  return start('tinyproxy', ['-d', '-c', file], {}, async () => {
    const socket = net.connect(port, '127.0.0.1');
    await once(socket, 'connect');
    return socket.destroy();
  });
}
