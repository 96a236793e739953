import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect } from '@jest/globals';
import type { FakeForge } from '../../../packages/adapters/test/support/forge/fake-forge.js';
import { scratchProject, type Project } from '../../../packages/cli/test/support/project.js';
import { artifactsOf, normalized } from './artifacts.js';

/** The name of every run and idea in this suite. */
export const NAME = 'retry';

export interface Ending {
  code: number | null;
  signal: string | null;
  output: string;
  /** The turns that agents were asked for, and that the journal does not hold. */
  lost: string[];
}

export const linesOf = (file: string): string[] =>
  fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n').slice(0, -1) : [];

/** One run in a project of its own, over as many processes as it takes. It counts every call. */
export class Trial {
  readonly project: Project = scratchProject({ files: { 'README.md': 'A project.\n' } });
  readonly base = path.dirname(this.project.root);
  /** The test's own notes. They lie beside the project, so that a full disk does not stop them. */
  readonly notes = fs.mkdtempSync(`${this.base}-notes-`);
  readonly env: Record<string, string> = { ...this.project.env };
  forge?: FakeForge;
  readonly #paid: string[] = [];
  #sittings = 0;

  get journal(): string {
    const [idea, run] = ['ideas', 'runs'].map((kind) =>
      path.join(this.project.root, '.plenum', kind, NAME, 'journal.jsonl'),
    );
    return fs.existsSync(idea) ? idea : run;
  }

  get accepted(): string[] {
    const facts = linesOf(this.journal).map((line) => JSON.parse(line));
    return facts.filter(({ type }) => type === 'turn.accepted').map(({ task }) => task);
  }

  /** Starts Node in the project, in a process group of its own. */
  spawn(args: string[], env: Record<string, string> = {}) {
    const options = { cwd: this.project.root, env: { ...this.env, ...env }, detached: true };
    const child = spawn(process.execPath, args, options);
    let output = '';
    child.stdin.end();
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (it) => (output += it));
    const done = new Promise<Omit<Ending, 'lost'>>((resolve) =>
      child.on('close', (code, signal) => resolve({ code, signal, output })),
    );
    return { child, done };
  }

  /** Does one sitting, and holds it to the promise: no accepted turn is lost or asked again. */
  async sit<T>(work: () => Promise<T>): Promise<T & { lost: string[] }> {
    const before = this.accepted;
    // A file for each sitting, since an agent may still write after its runner was killed.
    this.env.CRASH_CALLS = path.join(this.notes, `calls-${++this.#sittings}`);
    const result = await work();
    const [calls, after] = [linesOf(this.env.CRASH_CALLS), this.accepted];
    expect(after.slice(0, before.length)).toEqual(before);
    expect({ askedAgain: calls.filter((id) => before.includes(id)) }).toEqual({ askedAgain: [] });
    this.#paid.push(...calls.filter((id) => after.includes(id)));
    return { ...result, lost: calls.filter((id) => !after.includes(id)) };
  }

  run(args: string[], env?: Record<string, string>): Promise<Ending> {
    return this.sit(() => this.spawn(args, env).done);
  }

  /** All that a finished run leaves, without times and hashes. It must verify, in a clean checkout. */
  async outcome() {
    const { code, stdout, stderr } = await this.project.plenum(['verify', NAME, '--json']);
    expect({ code, said: stdout + stderr }).toMatchObject({ code: 0 });
    const calls = this.#paid.map((id) => normalized(id, this.base));
    return { calls, verify: normalized(stdout, this.base), ...(await artifactsOf(this)) };
  }

  /** Does what `GIT_LOCKED` asks of the user. */
  removeGitLocks(): string[] {
    const dir = path.join(this.project.root, '.git');
    const locks = fs
      .readdirSync(dir, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.lock'));
    for (const name of locks) fs.rmSync(path.join(dir, name), { force: true });
    return locks;
  }

  remove(): void {
    this.forge?.close();
    for (const dir of [this.base, this.notes]) fs.rmSync(dir, { recursive: true, force: true });
  }
}

export type Outcome = Awaited<ReturnType<Trial['outcome']>>;

export function expectDone({ code, lost, output }: Ending): void {
  expect({ code, lost, output: code === 0 ? '' : output }).toEqual({
    code: 0,
    lost: [],
    output: '',
  });
}

export async function withTrial<T>(work: (trial: Trial) => Promise<T>): Promise<T> {
  const trial = new Trial();
  return work(trial).finally(() => trial.remove());
}

/** Numbers from 0 to 1 that depend only on CRASH_SEED. */
export function seeded(): () => number {
  let state = Number(process.env.CRASH_SEED ?? 1);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
