import fs from 'node:fs';
import path from 'node:path';
import { onShow } from '../../../packages/adapters/test/support/forge/whole-idea.js';
import type { Outcome, Trial } from './trial.js';

export function normalized(text: string, base: string): string {
  return text
    .replaceAll(base, '')
    .replace(/127\.0\.0\.1:\d+/g, 'forge')
    .replace(/(wall_clock_ms"?: )\d+/g, '$1TIME')
    .replace(/\d{4}-\d\d-\d\d(?:[T ][\d:.]+Z?)?/g, 'TIME')
    .replace(/\b[\da-f]{7,}\b/g, 'HASH');
}

function filesUnder(dir: string, skipped: readonly string[] = []): string[] {
  if (!fs.existsSync(dir)) return [];
  return fs.readdirSync(dir, { withFileTypes: true }).flatMap((entry) => {
    if (skipped.includes(entry.name)) return [];
    const file = path.join(dir, entry.name);
    return entry.isDirectory() ? filesUnder(file) : [file];
  });
}

/** The project's files, every commit of every branch, the journal, and what the forge shows. */
export async function artifactsOf({ project, base, journal, forge }: Trial) {
  const plain = (text: string): string => normalized(text, base);
  const history = (git: (...args: string[]) => string) =>
    Object.fromEntries(
      git('branch', '--format=%(refname:short)')
        .split('\n')
        .map((branch) => [
          branch,
          plain(git('log', '--topo-order', '--patch', '--format=%an: %s', branch, '--')),
        ]),
    );
  const own = ['minutes.md', 'brief.md', 'manifest.json', 'journal.jsonl']
    .map((name) => path.join(path.dirname(journal), name))
    .filter((file) => fs.existsSync(file));
  const files = [...filesUnder(project.root, ['.git', '.plenum']), ...own];
  const found = {
    status: project.git('status', '--porcelain', '-uall'),
    worktrees: plain(project.git('worktree', 'list')).replace(/ +/g, ' '),
    files: Object.fromEntries(files.map((file) => [plain(file), plain(project.read(file))])),
    history: history(project.git),
    forge: forge && {
      pulls: onShow(forge),
      // A post links to its file by the name that it had when the forge was told of it.
      texts: forge.pulls.flatMap(({ body, posts }) =>
        [body, ...posts.map((it) => it.body.replace(/^From \[.*/m, ''))].map(plain),
      ),
      approvals: forge.pulls.map(({ approvals }) => Object.keys(approvals).sort()),
      history: history(forge.bare.git),
    },
  };
  // A killed process cannot remove its copies of the project, but `clean` must.
  await project.plenum(['clean']);
  const litter = [project.tmp, path.join(project.home, '.local/state')]
    .flatMap((dir) => filesUnder(dir))
    .filter((file) => !/\/(?:plenum-\w+-\w+\/(?:owner[.\d]*|project)|plenum-turn-.*)$/.test(file));
  return { ...found, litter };
}

/** An outcome, apart from the order in which agents that ran side by side came to an end. */
export function unordered({ calls, files, history, ...rest }: Outcome) {
  const sorted = (texts: Record<string, string>, keep: RegExp) =>
    Object.entries(texts).map(([name, text]) => [
      name,
      text
        .split('\n')
        .filter((line) => keep.test(line))
        .sort(),
    ]);
  return {
    ...rest,
    calls: calls.toSorted(),
    files: sorted(files, /./),
    commits: sorted(history, /^\w+: /),
  };
}
