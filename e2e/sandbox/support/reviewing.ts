import fs from 'node:fs';
import { dirname } from 'node:path';
import { review, type ReviewOptions } from 'plenum';
import { scriptedReviewer } from 'plenum/testing';
import { scratchFolder } from '../../../packages/adapters/test/support/repository.js';

interface Reproduction {
  command: string;
  files?: { path: string; content: string }[];
  patch?: string;
}

const SUM = 'exports.sum = (a, b) => {\n  return a + b;\n};\n';

/** A real repository whose last commit breaks `sum`, with a home and a temporary folder of its own. */
export function brokenProject() {
  const project = scratchFolder();
  project.env.PATH += `:${dirname(process.execPath)}`;
  project.git('init', '-q', '-b', 'main');
  const base = project.commit({ 'sum.js': SUM, '.gitignore': 'installed/\n' });
  const head = project.commit({ 'sum.js': SUM.replace('+', '-') });
  const [home, tmp] = [project.at(project.env.HOME), project.at(project.env.TMPDIR)];

  /** Has a scripted reviewer raise one finding for each reproduction. Resolves to them by name. */
  async function reproduce<TName extends string>(
    reproductions: Record<TName, Reproduction | string>,
    options: Partial<ReviewOptions> = {},
  ) {
    const findings = Object.entries<Reproduction | string>(reproductions).map(([title, it]) => ({
      title,
      reproduction: typeof it === 'string' ? { command: it } : it,
    }));
    const result = await review({
      ...{ cwd: project.root, env: project.env, reproduce: true },
      range: options.diff === undefined ? 'HEAD~..HEAD' : undefined,
      agents: [scriptedReviewer('scripted', () => ({ findings }))],
      ...options,
    });
    if (result.status === 'paused') throw new Error(JSON.stringify(result.pause));
    const outcomes = result.findings.map(({ title, evidence, reports: [{ runs }] }) => {
      return [title, { evidence, head: runs[0], control: runs[1] }] as const;
    });
    return Object.fromEntries(outcomes) as Record<TName, (typeof outcomes)[number][1]>;
  }

  /** Whether each command passes on the head. It throws if one did not even start. */
  async function passes(commands: Record<string, string>, options?: Partial<ReviewOptions>) {
    const outcomes = Object.entries(await reproduce(commands, options));
    const unstarted = outcomes.find(([, { evidence }]) => evidence === 'none');
    if (unstarted) throw new Error(JSON.stringify(unstarted));
    return Object.fromEntries(outcomes.map(([name, { head }]) => [name, head.passed]));
  }

  /** The same change as a diff, which others may have written. */
  function asDiff() {
    project.git('checkout', '-q', '--detach', base);
    return { diff: `${project.git('diff', base, head)}\n` };
  }

  return { project, home, tmp, reproduce, passes, asDiff };
}

export function all(commands: object, value: boolean): Record<string, boolean> {
  return Object.fromEntries(Object.keys(commands).map((name) => [name, value]));
}

/** The ids of the live processes that have this word among their arguments. */
export function processesWith(word: string): string[] {
  return fs.readdirSync('/proc').filter((pid) => {
    try {
      return fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0').includes(word);
    } catch {
      return false;
    }
  });
}
