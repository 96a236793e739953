import fs from 'node:fs';
import path from 'node:path';
import { expect } from '@jest/globals';
import { participant } from '../../../packages/cli/test/parley/agent.js';
import { BIN, until } from '../../../packages/cli/test/support/project.js';
import { unordered } from './artifacts.js';
import { expectDone, NAME, withTrial, type Trial } from './trial.js';

/** Notes the call. A turn of the kind CRASH_HOLD then waits until the test lets it go. */
const COUNT = `
  const { CRASH_CALLS: calls, CRASH_HOLD: hold } = process.env;
  fs.appendFileSync(calls, turn.id + '\\n');
  if (hold === turn.kind) {
    fs.writeFileSync(calls + '.held', process.cwd());
    while (!fs.existsSync(calls + '.free')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  }`;

const PARTICIPANT = `
  if (turn.kind === 'implement' && process.env.CRASH_LOCKS_INDEX) {
    fs.writeFileSync(fs.readFileSync('.git', 'utf8').slice('gitdir: '.length).trim() + '/index.lock', '');
  }
  if (turn.kind === 'signoff' && turn.agent === 'b' && turn.round === 2) stance.verdict = 'block';
  if (turn.kind === 'review' && turn.round === 1) stance.findings = ['[MAJOR] Off by one'];`;

const MEMBER = `
  const { items = [], points = [], current } = turn.data;
  const text = '## Recommendation\\n\\nA.\\n\\n## Reasoning\\n\\nScripted.\\n\\n## Alternatives\\n\\nB.\\n';
  console.log(JSON.stringify({
    brief: { brief: 'Scripted.' },
    position: { summary: 'Yes.', position: 'Queue it.', concerns: [], suggestions: [] },
    merge: { disagreements: [], proposals: [], agreements: [{ text: 'Queue it.', from: [...items, ...points].map(({ id }) => id) }] },
    vote: { summary: 'So.', concerns: [], votes: items.map(({ id }) => ({ item: id, vote: 'agree' })) },
    synthesis: { synthesized_artifact: text, synthesis_reasoning: 'Merged.', unresolved_disagreements: [] },
  }[turn.kind] ?? (current
    ? { verdict: 'CONVERGED', reasoning: 'Sound.', concerns: [] }
    : { verdict: 'REVISE', reasoning: 'Mine.', proposed_artifact: text, concerns: [] })));`;

const RUN_DIR = `--run-dir=.plenum/runs/${NAME}`;
const IDEA = ['run', 'Add retries', `--slug=${NAME}`, '--drafter=a', '--no-ping'];
const COMMANDS = {
  parley: [...IDEA, '--checks=test -f feature.txt'],
  design: [...IDEA, '--track=fast', '--until=final'],
  council: ['council', 'Queue the jobs?', '--agents=a,b', RUN_DIR],
  decide: ['decide', '--options=README.md', '--peers=a,b', RUN_DIR],
};
export type Command = keyof typeof COMMANDS;

/** Puts two scripted programs on the roster. */
export function staff({ project }: Trial, command: Command): void {
  const source = COMMANDS[command][0] === 'run' ? participant(COUNT + PARTICIPANT) : COUNT + MEMBER;
  project.agents({ a: source, b: source });
}

/** What a user types: `resume` if `status` knows the run, and else the first command again. */
export async function commandLine({ project }: Trial, command: Command): Promise<string[]> {
  const isKnown = (await project.plenum(['status', NAME])).code === 0;
  return [BIN, ...(isKnown ? ['resume', NAME] : COMMANDS[command]), '--yes'];
}

export async function finish(trial: Trial, command: Command, env?: Record<string, string>) {
  expectDone(await trial.run(await commandLine(trial, command), env));
  return unordered(await trial.outcome());
}

const references = new Map<Command, ReturnType<typeof finish>>();

export function undisturbed(command: Command): ReturnType<typeof finish> {
  const outcome =
    references.get(command) ??
    withTrial((trial) => (staff(trial, command), finish(trial, command)));
  references.set(command, outcome);
  return outcome;
}

/** Kills Plenum during the first turn of this kind. Resolves to where that agent was working. */
export async function killDuring(trial: Trial, command: Command, kind: string): Promise<string> {
  const args = await commandLine(trial, command);
  const { dir } = await trial.sit(async () => {
    const { child, done } = trial.spawn(args, { CRASH_HOLD: kind });
    const held = `${trial.env.CRASH_CALLS}.held`;
    await until(
      () => child.exitCode !== null || !!fs.statSync(held, { throwIfNoEntry: false })?.size,
    );
    child.kill('SIGKILL');
    expect(await done).toMatchObject({ signal: 'SIGKILL' });
    return { dir: fs.readFileSync(held, 'utf8') };
  });
  return dir;
}

export const lockOf = ({ journal }: Trial): string => path.join(path.dirname(journal), 'lock');
