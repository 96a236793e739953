import { PassThrough } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import type { RosterRow } from '@plenum/core';
import { createContext, type Host } from '../../src/shell/context.js';
import { main } from '../../src/shell/main.js';
import { BIN, scratchProject, until, type Project, type RunOptions } from '../support/project.js';

export const MACHINE = '../home/.parley/agents.toml';
export const DECK = 'parley-deck/agents.toml';
export const LOCAL = 'parley-deck/agents.local.toml';
export const LOCAL_JSON = 'parley-deck/meta/headless-agents.local.json';
export const PROTOCOL = 'parley-deck/COOPERATION.md';

/** A scripted stand-in for a CLI. It logs each start to `~/calls`, and answers PONG. */
export const SCRIPTED_CLI = `
  const args = process.argv.slice(2);
  const name = require('node:path').basename(process.argv[1]);
  require('node:fs').appendFileSync(process.env.HOME + '/calls', JSON.stringify([name, ...args]) + '\\n');
  console.log(args[0] === '--version' ? '1.2.3' : 'PONG');`;

export function projectWith(files: Record<string, string> = {}, clis: string[] = []): Project {
  const project = scratchProject({ files: { '../home/calls': '', ...files }, git: false });
  for (const name of clis) project.program(name, SCRIPTED_CLI);
  return project;
}

/** The name and the arguments of each scripted CLI that was started. */
export function callsOf(project: Project): string[][] {
  const lines = project.read('../home/calls').split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line));
}

export async function rowsOf(project: Project, flags: string[] = [], options?: RunOptions) {
  const shown = await project.plenum(['roster', 'show', '--json', ...flags], options);
  if (shown.code !== 0) throw new Error(shown.stderr);
  const { roster } = shown.json<{ roster: RosterRow[] }>();
  return Object.fromEntries(roster.map((row) => [row.agent, row]));
}

function hostOf(project: Project, env: RunOptions['env'] = {}) {
  const screen = { text: '' };
  const output = new PassThrough().on('data', (chunk) => (screen.text += chunk));
  const stdin = new PassThrough();
  const { signal } = new AbortController();
  const streams = { stdin, stdout: output, stderr: output };
  const host: Host = {
    cwd: project.root,
    env: { ...project.env, ...env },
    bin: BIN,
    signal,
    ...streams,
  };
  return { host, screen, stdin, output };
}

export function contextOf(project: Project, { yes = false, env = {} } = {}) {
  const { host, screen } = hostOf(project, env);
  return { ...createContext(host, { yes }), screen };
}

/** Runs a command at a pretended terminal, and types each answer once its question is on screen. */
export async function atTerminal(project: Project, args: string[], dialogue: [string, string][]) {
  const { host, screen, stdin, output } = hostOf(project);
  Object.assign(stdin, { isTTY: true, setRawMode: () => stdin });
  Object.assign(output, { isTTY: true, columns: 120, rows: 40 });
  let ended = false;
  const done = main(args, host).finally(() => (ended = true));
  for (const [question, keys] of dialogue) {
    await until(() => ended || screen.text.includes(question));
    stdin.write(keys);
  }
  return { code: await done, screen: stripVTControlCharacters(screen.text) };
}
