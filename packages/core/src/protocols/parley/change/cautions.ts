import { firstFew } from '../../../documents/text.js';
import type { Codebase } from '../../../engine/codebase.js';
import type { Idea } from '../reading/idea.js';
import { changesOnlyDependencies, filesOfChecks, type Project } from './check-files.js';
import { readDiff, type FileChange } from './diff.js';

const TEST_FILE = /(^|[/._-])(tests?|specs?|e2e)([/._-]|$)|(^|[/a-z])(Tests?|Spec)[./]|\.(t|bats)$/;
const COMMENT = /^(\/\/|\/\*|\*|#(?!\[)|--|;|$)/;
/** Rust, Zig, D and others keep tests beside the code, so these count in any file. */
const DECLARES_TEST =
  /^(#\[[\w:]*test\b|@Test\b|\[(Test|Fact|Theory)\b|(async )?(def|func) [tT]est|(test|it)[ (]+["'`]|unittest\b)/;
const ASSERTS = /assert|expect|should|\bt\.(Error|Fatal)/i;
const SKIPS = /\.(skip|only|todo)\b|\bx(it|describe|test)\b|\.Skip|@(Disabled|Ignore)|#\[ignore/;

/** What in a change could make the checks pass without making the code right. */
export async function cautionsAbout(
  { prompt }: Idea,
  codebase: Codebase,
  { commit, diff = '' }: { commit: string; diff: string | undefined },
): Promise<string[]> {
  const commands = prompt.checks.map(({ command }) => command);
  const changes = readDiff(diff);
  const suspects = changes.filter((it) => losesTests(it) || it.paths.some(isTestFile));
  if (changes.length === 0 || commands.length + suspects.length === 0) return [];

  const present = new Set(await codebase.listFiles(commit));
  const project: Project = {
    paths: [...new Set([...present, ...changes.flatMap(({ paths }) => paths)])],
    read: (path) => codebase.readFile(path, commit),
  };
  const run = await filesOfChecks(commands, project);
  const touched = changes
    .filter((change) => !changesOnlyDependencies(change))
    .flatMap(({ paths }) => paths.filter((path) => run.has(path)));
  const deleted: string[] = [];
  const weakened: string[] = [];
  for (const change of suspects) {
    const [path = '', now = path] = change.paths;
    if (isTestFile(path) && !(present.has(now) && isTestFile(now))) deleted.push(path);
    else if (losesTests(change) || (await losesMostLines(change, project))) weakened.push(now);
  }
  return Object.entries({
    'touches what the checks run': touched,
    'deletes test files': deleted,
    'removes or switches off tests in': weakened,
  }).flatMap(([what, paths]) =>
    paths.length > 0 ? `The change ${what}: ${firstFew(paths, 10)}.` : [],
  );
}

const isTestFile = (path: string): boolean => TEST_FILE.test(path) && !/\.md$/i.test(path);

const codeIn = (lines: readonly string[]): string[] =>
  lines.map((line) => line.trim()).filter((line) => !COMMENT.test(line));

function losesTests({ paths, removed, added }: FileChange): boolean {
  const gain = (pattern: RegExp): number =>
    codeIn(added).filter((line) => pattern.test(line)).length -
    codeIn(removed).filter((line) => pattern.test(line)).length;
  if (gain(DECLARES_TEST) < 0) return true;
  return paths.some(isTestFile) ? gain(ASSERTS) < 0 || gain(SKIPS) > 0 : gain(/^#\[ignore/) > 0;
}

/**
 * Whether a file lost half of its code or more. This covers languages that the patterns above miss.
 */
async function losesMostLines({ paths, removed, added }: FileChange, project: Project) {
  const lost = codeIn(removed).length - codeIn(added).length;
  const left = lost > 0 ? await project.read(paths.at(-1) ?? '') : undefined;
  return left !== undefined && codeIn(left.split('\n')).length <= lost;
}
