import { PlenumError } from '../../engine/errors.js';
import type { CheckResult } from '../../engine/fact.js';

// What it means when `setup` or a check fails on the code as it is before the idea.

const SHOWN_LINES = 15;
const SHOWN_CHARACTERS = 1500;
/** A shell's codes for a command that it cannot execute, and for one that it cannot find. */
const NOT_STARTED = [126, 127];
const SHELL_COMPLAINT = /not found|No such file|Permission denied/;
/** How npm, pnpm, yarn, bun, make and just say that they have no such script. They exit with 1 or 2. */
const NO_SUCH_SCRIPT =
  /(?:Missing script:|error Command|find a script named|Script not found|No rule to make target|not contain recipes?) ["'`]?([\w:./-]{1,200})/i;
const INSTALLED = /node_modules|venv|vendor/;

/** The end of a command's output, short enough for a message. */
export function endOf(output: string): string {
  return output.trim().slice(-SHOWN_CHARACTERS).split('\n').slice(-SHOWN_LINES).join('\n');
}

/** Each failed command with the end of its output, indented so that it stays text in a note. */
export function quoteFailures(results: readonly CheckResult[]): string {
  return results
    .filter(({ passed }) => !passed)
    .map(({ command, output }) => `$ ${command}\n${endOf(output)}`.trim().replace(/^/gm, '    '))
    .join('\n\n');
}

/** Whether a check failed because its program or script is missing or cannot be executed. */
export function cannotStart(result: CheckResult): boolean {
  if (result.passed) return false;
  return NOT_STARTED.includes(result.exitCode ?? 0) || missingScript(result) !== undefined;
}

/**
 * Throws if a command cannot start, unless it only lacks a script that `plan` names: writing that
 * script may be the task. Returns a warning for each command that failed.
 */
export function judgeBase(results: readonly CheckResult[], plan: string, slug?: string): string[] {
  const planned = new Set(wordsOf(plan).map(lastPart));
  for (const result of results.filter(cannotStart)) {
    const script = missingScript(result) ?? missingFile(result);
    if (script !== undefined && planned.has(lastPart(script))) continue;
    const said = endOf(result.output) || `It exited with ${result.exitCode ?? 'no code'}.`;
    throw checkCannotStart(result.command, said, { slug, script });
  }
  return results
    .filter(({ passed }) => !passed)
    .map(({ command, output }) =>
      `\`${command}\` already fails before any change. The implementer is told, and must make it pass.\n${endOf(output)}`.trim(),
    );
}

/**
 * The error for a command that cannot start. With the `slug` of an open idea, it tells how to
 * resume.
 */
export function checkCannotStart(
  command: string,
  said: string,
  { slug, script }: { slug?: string; script?: string } = {},
): PlenumError {
  const mend = slug
    ? `Install what it lacks and resume, or run \`plenum resume ${slug}\` with other --checks or a --setup that installs it.`
    : 'Install what it lacks, correct --checks, or give a --setup that installs it.';
  const where = slug ? `with \`plenum answer ${slug} TEXT\`` : 'in the task';
  return new PlenumError(
    'CHECK_CANNOT_START',
    `\`${command}\` cannot start in a fresh checkout of the project:\n${said}`,
    { next: script ? `${mend} If the idea is to create ${script}, name it ${where}.` : mend },
  );
}

/** Only a script that the command itself asks for counts: a test may print the same words. */
function missingScript({ command, output }: CheckResult): string | undefined {
  const [name] = wordsOf(NO_SUCH_SCRIPT.exec(output)?.[1] ?? '');
  return name !== undefined && wordsOf(command).includes(name) ? name : undefined;
}

/**
 * The project file that the shell could not run. A bare name is taken for a program, not a file.
 */
function missingFile({ command, output }: CheckResult): string | undefined {
  const line = output.split('\n').findLast((each) => SHELL_COMPLAINT.test(each)) ?? '';
  const name = line.slice(0, line.search(SHELL_COMPLAINT)).split(': ').at(-2) ?? '';
  const isPath = name.includes('/') || (wordsOf(command).indexOf(name) > 0 && name.includes('.'));
  return isPath && !name.startsWith('/') && !INSTALLED.test(name) ? name : undefined;
}

function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_./-]{1,200}(?::[\w-]{1,200}){0,4}/gu)?.map(withoutFullStop) ?? [];
}

const withoutFullStop = (word: string): string => (word.endsWith('.') ? word.slice(0, -1) : word);
const lastPart = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
