import fs from 'node:fs';
import path from 'node:path';
import { scratchProject, type Project, type Ran } from '../support/project.js';

export const BEFORE = 'exports.half = (n) => {\n  return n / 2;\n};\n';
export const AFTER = 'exports.half = (n) => {\n  return n / 0;\n};\n';
export const ZERO = {
  ...{ severity: 'MAJOR', title: 'Divides by zero', file: 'app.js', line: 2 },
  body: 'half(4) is Infinity.',
};

export interface Move {
  findings?: object[];
  verdict?: string;
  /** The kind of turn in which it is not logged in. */
  failsAt?: string;
}

/** A scripted reviewer. It notes each call, and takes its move from a file in its home. */
const REVIEWER = `
  const { HOME } = process.env;
  fs.appendFileSync(HOME + '/calls', turn.agent + ':' + turn.kind + '\\n');
  const { findings = [], verdict = 'confirm', failsAt } =
    JSON.parse(fs.readFileSync(HOME + '/moves.json', 'utf8'))[turn.agent] ?? {};
  if (failsAt === turn.kind) { console.error('Not logged in. Please run /login'); process.exit(1); }
  console.log(JSON.stringify(turn.kind === 'find'
    ? { summary: 'Scripted.', findings }
    : { verdicts: turn.data.findings.map(({ id }) => ({ finding: id, verdict, reason: 'Scripted.' })) }));`;

/** A repository with an uncommitted change, and the scripted reviewers `a` and `b`. */
export function changedProject(first: Record<string, Move> = {}, { git = true } = {}) {
  const project = scratchProject({ files: { 'app.js': BEFORE }, git });
  project.write('app.js', AFTER);
  project.agents({ a: REVIEWER, b: REVIEWER });
  const moves = (all: Record<string, Move>) =>
    void project.write('../home/moves.json', JSON.stringify(all));
  /** The calls since this was last asked. */
  const newCalls = (): string[] => {
    const calls = project.read('../home/calls').split('\n').filter(Boolean).sort();
    project.write('../home/calls', '');
    return calls;
  };
  moves(first);
  project.write('../home/calls', '');
  return { ...project, moves, newCalls };
}

export interface Ending extends Record<string, unknown> {
  run_dir: string;
  findings: { id: string; status: string }[];
}

export const endingOf = ({ events }: Ran) => events.at(-1) as Ending;

/** Every file of the checkout, and git's index, refs and settings. */
export function checkoutOf({ root }: Project): Record<string, string> {
  const names = fs
    .readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((name) => !/^(?:\.plenum|\.git\/objects)\//.test(name))
    .filter((name) => fs.statSync(path.join(root, name)).isFile());
  return Object.fromEntries(
    names.map((name) => [name, fs.readFileSync(path.join(root, name), 'base64')]),
  );
}
