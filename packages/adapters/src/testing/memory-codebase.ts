import { sha256, type CheckResult, type Codebase, type NamedCheck } from '@plenum/core';

type Files = Readonly<Record<string, string>>;

export interface MemoryCodebaseOptions {
  /** The project's files before any idea. */
  files?: Files;
  /** Decides whether a check passes on a commit's files. Without it, every check fails. */
  check?: (check: NamedCheck, files: Files) => boolean;
  /** Stands in for a commit hook. Return a reason to refuse the commit. */
  hook?: (files: Files) => string | undefined;
}

export interface MemoryCodebase extends Codebase {
  /** Changes files in a branch's worktree, as an implementer does. `null` removes a file. */
  edit(branch: string, changes: Readonly<Record<string, string | null>>): void;
}

/** A project with branches and commits that lasts as long as the object. It runs no command. */
export function memoryCodebase(options: MemoryCodebaseOptions = {}): MemoryCodebase {
  const { files: project = {}, check = () => false, hook } = options;
  const start = idOf('', project);
  const commits = new Map<string, Files>([[start, project]]);
  const branches = new Map<string, { base: string; tip: string; worktree: Files }>();
  const filesAt = (commit = start): Files => commits.get(commit) ?? {};

  function branchOf(name: string, from = start) {
    const base = commits.has(from) ? from : start;
    const branch = branches.get(name) ?? { base, tip: base, worktree: filesAt(base) };
    branches.set(name, branch);
    return branch;
  }

  return {
    edit(name, changes) {
      const branch = branchOf(name);
      const entries = Object.entries({ ...branch.worktree, ...changes });
      const kept = entries.filter((entry): entry is [string, string] => entry[1] !== null);
      branch.worktree = Object.fromEntries(kept);
    },
    isVersioned: () => Promise.resolve(true),
    begin: (name, from) => Promise.resolve({ base: branchOf(name, from).base, leftOut: [] }),
    tip: ({ name }) => Promise.resolve(branches.get(name)?.tip),
    commit({ name }) {
      const branch = branchOf(name);
      if (diffOf(filesAt(branch.tip), branch.worktree) !== '') {
        const output = hook?.(branch.worktree);
        if (output !== undefined) return Promise.resolve({ status: 'refused', output });
        branch.tip = idOf(branch.tip, branch.worktree);
        commits.set(branch.tip, branch.worktree);
      }
      return Promise.resolve({ status: 'committed', commit: branch.tip });
    },
    diff({ name }, commit, base = branches.get(name)?.base) {
      const files = commits.get(commit);
      return Promise.resolve(files && diffOf(filesAt(base), files));
    },
    drift({ name }, commit) {
      const { tip = commit } = branches.get(name) ?? {};
      return Promise.resolve(tip === commit ? 'none' : commits.has(commit) ? 'changed' : 'unknown');
    },
    runChecks({ checks, commit }) {
      const resultOf = (named: NamedCheck): CheckResult => {
        const passed = check(named, filesAt(commit));
        return { ...named, passed, exitCode: passed ? 0 : 1, output: '' };
      };
      return Promise.resolve(checks.map(resultOf));
    },
    listFiles: (commit) => Promise.resolve(Object.keys(filesAt(commit)).sort()),
    readFile: (path, commit) => Promise.resolve(new Map(Object.entries(filesAt(commit))).get(path)),
  };
}

function idOf(parent: string, files: Files): string {
  return sha256(JSON.stringify([parent, files])).slice(0, 40);
}

/** A unified diff in which each changed file is replaced whole. */
function diffOf(before: Files, after: Files): string {
  const linesOf = (text = ''): string[] => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));
  return Object.keys({ ...before, ...after })
    .sort()
    .filter((path) => before[path] !== after[path])
    .flatMap((path) => {
      const [old, now] = [linesOf(before[path]), linesOf(after[path])];
      const header = [`--- a/${path}`, `+++ b/${path}`, `@@ -1,${old.length} +1,${now.length} @@`];
      return [...header, ...old.map((line) => `-${line}`), ...now.map((line) => `+${line}`)];
    })
    .map((line) => `${line}\n`)
    .join('');
}
