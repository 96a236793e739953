import fs from 'node:fs';
import path from 'node:path';
import {
  listRuns,
  verifyDocument,
  type Verification,
  type VerifyNote,
} from '@plenum/adapters/library';
import { DECK_DIR, PlenumError, plural, UsageError } from '@plenum/core';
import type { Command } from 'commander';
import { namedRun, openOptions } from '../runs/pick-run.js';
import type { Context } from '../shell/context.js';

type Verdict = Verification & { target: string; ok: boolean };

/** Wrong usage for other commands. Here the idea's folder is there, and its prompt is at fault. */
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
        const verification = await verify(context, target, given !== undefined).catch(asViolation);
        results.push({ target, ok: verification.violations.length === 0, ...verification });
      }
      const ok = results.every((result) => result.ok);
      context.exitCode = ok ? 0 : 1;
      if (context.json) context.printJson({ schemaVersion: 1, ok, results });
      else context.print(results.map(describe).join('\n') || 'The deck has no ideas to verify.');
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

/** A record that cannot be read does not hold, and hides no other. */
function asViolation(error: unknown): Verification {
  if (!(error instanceof PlenumError)) throw error;
  if (error.exitCode !== 1 && !BROKEN_IDEA.includes(error.code)) throw error;
  const message = `${error.message} (${error.code})`;
  return { outcome: 'unreadable', violations: [{ message }], warnings: [] };
}

function describe({ target, ok, outcome, violations, warnings }: Verdict): string {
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
