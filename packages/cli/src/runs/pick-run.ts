import { scratchDir } from '@plenum/adapters';
import { deckOverview, listRuns, openRun, UsageError } from '@plenum/adapters/library';
import type { OpenOptions, RunHandle, RunStatus } from '@plenum/adapters/library';
import fs from 'node:fs';
import path from 'node:path';
import { commitSettingsOf } from '../agents/policies.js';
import type { Context } from '../shell/context.js';
import { plainProgress } from '../views/progress.js';
import { storeOf } from './store.js';

/** Names the run outside the project that `next` was last asked about, for `submit` to find. */
const VISITED_RUN = 'visited-run';

/** The codes for a run whose protocol must be named with `--protocol`. */
export const OTHER_PROTOCOL = ['UNKNOWN_PROTOCOL', 'PROTOCOL_CHANGED'];

export const FETCH_HINT = ' To see an idea that another clone started, run `git fetch`.';

export function openOptions(context: Context): OpenOptions {
  const progress = plainProgress(context);
  const { root: cwd, env, signal, protocols } = context;
  const store = storeOf(context);
  return { cwd, env, signal, protocols, store, onEvent: (event) => progress.show(event) };
}

/** Opens the run that the user names: by slug, by id, or by a path from where they are. */
export function namedRun(
  context: Context,
  name: string,
  options?: OpenOptions,
): Promise<RunHandle> {
  return openRun(referenceOf(context, name), { ...openOptions(context), ...options });
}

/** What the library calls a run that the user names. */
export function referenceOf(context: Context, name: string): string {
  const typedPath = path.resolve(context.cwd, name);
  const isPath = name.includes('/') || fs.existsSync(path.join(typedPath, 'journal.jsonl'));
  return isPath ? typedPath : name;
}

/** The run that is named; else the only one that `fits`; else the latest. */
export async function pickRun(
  context: Context,
  name: string | undefined,
  fits?: (status: RunStatus) => boolean,
  given?: OpenOptions,
): Promise<RunHandle> {
  const options = { ...given, ...(await commitSettingsOf(context)) };
  if (name !== undefined) return namedRun(context, name, options);
  const listed = (await listRuns(openOptions(context))).map(({ reference }) => reference);
  const references = [...listed, ...visitedRun(context)];
  const open = (reference: string) => openRun(reference, { ...openOptions(context), ...options });

  const fitting: string[] = [];
  for (const reference of fits ? references : []) {
    // A run that cannot be read must not stand in the way of the others.
    const status = await open(reference)
      .then((run) => run.status())
      .catch(() => undefined);
    if (status && fits?.(status)) fitting.push(reference);
  }
  if (fitting.length > 1) {
    throw new UsageError('AMBIGUOUS_RUN', `${fitting.length} runs could be meant.`, {
      next: `Name one: ${fitting.join(', ')}.`,
    });
  }
  const reference = fitting[0] ?? references[0];
  if (reference !== undefined) return open(reference);
  const { onForge } = await deckOverview({ cwd: context.root, env: context.env });
  throw new UsageError('RUN_NOT_FOUND', `There is no idea or run in ${context.root}.`, {
    next: `Start one (see \`plenum --help\`), or name a run directory.${onForge ? FETCH_HINT : ''}`,
  });
}

/**
 * Remembers a run that was named by its path, so that a later `submit` finds it without `--run`.
 */
export function rememberVisit({ root }: Context, { reference }: RunHandle): void {
  if (reference === null || !path.isAbsolute(reference)) return;
  try {
    fs.writeFileSync(path.join(scratchDir(root), VISITED_RUN), reference);
  } catch {
    // In a folder that cannot be written, `submit` needs --run.
  }
}

/** Refuses a command that only the user may give, if an agent runs it during its turn. */
export function refuseInsideTurn({ env }: Context, verb: string): void {
  if (!env.PLENUM_TURN) return;
  throw new UsageError('INSIDE_TURN', `An agent cannot ${verb} during its turn.`, {
    next: 'Put the question in your reply; the user decides.',
  });
}

function visitedRun({ root }: Context): string[] {
  const note = path.join(root, '.plenum', VISITED_RUN);
  const dir = fs.existsSync(note) ? fs.readFileSync(note, 'utf8') : undefined;
  return dir !== undefined && fs.existsSync(dir) ? [dir] : [];
}
