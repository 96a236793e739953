import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect } from '@jest/globals';
import { BIN, scratchProject } from '../../../packages/cli/test/support/project.js';
import { ROOT } from './pages.js';

if (Object.keys(os.networkInterfaces()).some((name) => name !== 'lo')) {
  throw new Error('Start this suite with e2e/manual/run, which leaves it no network but loopback.');
}

export interface Call {
  name: string;
  args: string[];
  prompt: string;
  kind: string;
  /** What its workspace held. */
  files: string[];
  submission?: { status: number; stdout: string };
}

/** The keys to type once a text is on the screen. */
export type Dialogue = [question: string, keys: string][];

const FILES = {
  'README.md': 'An HTTP client.\n',
  'package.json': JSON.stringify({ scripts: { test: 'node scripted-check.js' } }),
  'scripted-check.js': "require('node:fs').accessSync('scripted-change.txt');\n",
  'options.md': 'Where do jobs go? A: Postgres. B: Redis.\n',
};

/** A user's repository. Its PATH has the built `plenum`, npm, and scripted `claude` and `codex`. */
export function stage({ files = {} as Record<string, string>, clis = ['claude', 'codex'] } = {}) {
  const project = scratchProject({ files: { ...FILES, ...files } });
  const env: Record<string, string> = { ...project.env, npm_config_update_notifier: 'false' };
  const link = (name: string, file: string) => fs.symlinkSync(file, path.join(project.bin, name));
  for (const name of ['npm', 'script', 'stty']) link(name, located(name));
  for (const name of clis) link(name, path.join(ROOT, 'e2e/manual/support/scripted-cli.js'));
  link('plenum', BIN);

  /** Sets the move of each scripted CLI, as `plenum/testing` takes it. By default they agree. */
  const script = (moves: Record<string, object>) =>
    void project.write('../home/script.json', JSON.stringify(moves));
  script({});
  project.write('../home/calls.jsonl', '');

  /** The turns that the scripted CLIs have taken since this was last called. */
  const newCalls = (): Call[] => {
    const lines = project.read('../home/calls.jsonl').split('\n').filter(Boolean);
    project.write('../home/calls.jsonl', '');
    return lines.map((line) => JSON.parse(line));
  };

  /** Gives a line to `sh`, at a terminal if there is a dialogue, and expects the exit code. */
  const sh = async (line: string, code = 0, dialogue?: Dialogue) => {
    const [command, ...args] = dialogue
      ? ['script', '-qec', `stty cols 200 rows 50; ${line}`, '/dev/null']
      : ['sh', '-c', line];
    const child = spawn(command, args, { cwd: project.root, env });
    const unsaid = [...(dialogue ?? [])];
    let [stdout, stderr] = ['', ''];
    child.stderr.setEncoding('utf8').on('data', (chunk: string) => (stderr += chunk));
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      stdout += chunk;
      if (unsaid[0] && stdout.includes(unsaid[0][0])) child.stdin.write(unsaid.shift()?.[1]);
    });
    if (!dialogue) child.stdin.end();
    const exit = await new Promise((resolve, reject) =>
      child.on('close', resolve).on('error', reject),
    );
    if (exit !== code) throw new Error(`${line}\nexited ${exit}, not ${code}:\n${stderr}${stdout}`);
    expect(unsaid).toEqual([]);
    // A row with a spinner is drawn only if a frame falls in the turn, and is erased again.
    const shown = stripVTControlCharacters(stdout).replace(/[\u2800-\u28ff].*/g, '');
    return { stdout: shown, stderr, json: () => JSON.parse(stdout) };
  };

  /** The last event of a run. */
  const ending = async (line: string, code = 0) =>
    lastEvent((await sh(`${line} --json`, code)).stdout);

  const { root, bin, write, read, git } = project;
  return { root, bin, env, write, read, git, script, newCalls, sh, ending };
}

export type Stage = ReturnType<typeof stage>;

export const lastEvent = (stdout: string) => JSON.parse(stdout.trim().split('\n').at(-1) ?? '');

export const namesOf = (calls: Call[]) => [...new Set(calls.map(({ name }) => name))].sort();

export function located(name: string): string {
  const candidates = (process.env.PATH ?? '').split(':').map((dir) => path.join(dir, name));
  const found = candidates.find((file) => fs.existsSync(file));
  if (!found) throw new Error(`This suite needs ${name} on PATH.`);
  return found;
}
