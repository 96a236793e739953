import fs from 'node:fs';
import path from 'node:path';
import { DECK_DIR, listRuns, PlenumError, UsageError } from '@plenum/adapters/library';
import { verifyDocument, type Verification, type VerifyNote } from '@plenum/adapters/library';
import { plural } from '@plenum/core/text';
import type { Command } from 'commander';
import { namedRun, openOptions, OTHER_PROTOCOL } from '../runs/pick-run.js';
import { show, type Context } from '../shell/context.js';

/** `unchecked` says why a run could not be checked, which is neither a pass nor a violation. */
type Finding = Verification & { unchecked?: string };
type Verdict = Finding & { target: string; ok: boolean };

/** Other commands report these as usage errors. For `verify` they mean that the idea is broken. */
const BROKEN_IDEA = ['IDEA_NOT_FOUND', 'IDEA_UNREADABLE', 'TOO_MANY_AGENTS'];

export function register(command: Command, context: Context): void {
  command
    .argument(
      '[target]',
      'a slug, a run id, a run directory or a decision document (default: every idea)',
    )
    .action(async (given: string | undefined) => {
      const results: Verdict[] = [];
      for (const target of given === undefined ? await everything(context) : [given]) {
        const isNamed = given !== undefined;
        const found = await verify(context, target, isNamed).catch<Finding>((error: unknown) =>
          asFinding(error, isNamed),
        );
        const ok = found.violations.length === 0 && !('unchecked' in found);
        results.push({ target, ok, ...found });
      }
      const ok = results.every((result) => result.ok);
      if (!ok) context.exitCode = results.some(({ violations }) => violations[0]) ? 1 : 2;
      const text = results.map(describe).join('\n') || 'The deck has no ideas to verify.';
      show(context, { schemaVersion: 1, ok, results }, text);
    });
}

/** Every idea of the deck, or without a deck every run. */
async function everything(context: Context): Promise<string[]> {
  const hasDeck = fs.existsSync(path.join(context.root, DECK_DIR));
  const runs = (await listRuns(openOptions(context))).filter(
    ({ protocol }) => !hasDeck || protocol === 'parley',
  );
  if (hasDeck || runs.length > 0) return runs.map(({ reference }) => reference).sort();
  // A gate in CI that looks in the wrong folder must not pass.
  throw new UsageError('RUN_NOT_FOUND', `There is nothing to verify in ${context.root}.`, {
    next: 'Name a run directory or a decision document, or give --dir.',
  });
}

async function verify(context: Context, target: string, mayBeFile: boolean): Promise<Verification> {
  const file = path.resolve(context.cwd, target);
  if (!mayBeFile || !fs.statSync(file, { throwIfNoEntry: false })?.isFile()) {
    return (await namedRun(context, target)).verify();
  }
  const [slug = '..'] = path
    .relative(path.join(context.root, DECK_DIR, 'ideas'), file)
    .split(path.sep);
  if (slug === '..') return verifyDocument(file, openOptions(context));
  return (await namedRun(context, slug)).verify();
}

/** Turns an unreadable record into a violation, so that the other runs are still checked. */
function asFinding(error: unknown, isNamed: boolean): Finding {
  if (!(error instanceof PlenumError) || error.code.startsWith('STORE_')) throw error;
  const message = `${error.message} (${error.code})`;
  if (!isNamed && error instanceof UsageError && OTHER_PROTOCOL.includes(error.code)) {
    const unchecked = `${message} ${error.next ?? ''}`;
    return { outcome: 'unknown', violations: [], warnings: [], unchecked };
  }
  if (error.exitCode !== 1 && !BROKEN_IDEA.includes(error.code)) throw error;
  return { outcome: 'unreadable', violations: [{ message }], warnings: [] };
}

function describe({ target, ok, outcome, violations, warnings, unchecked }: Verdict): string {
  if (unchecked) return `${target}: not checked. ${unchecked}`;
  const line =
    (label: string) =>
    ({ file, message }: VerifyNote): string =>
      `  ${label}: ${file === undefined || message.includes(file) ? '' : `${file}: `}${message}`;
  return [
    `${target}: ${ok ? 'verified' : plural(violations.length, 'violation')} (${outcome})`,
    ...violations.map(line('violation')),
    ...warnings.map(line('warning')),
  ].join('\n');
}
