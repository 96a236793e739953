import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from '@jest/globals';
import { expectDone, linesOf, seeded, Trial, type Ending, type Outcome } from './trial.js';

const MOST_RECOVERY_POINTS = 150;
/** Steps that run side by side can swap, which renames their points. More means unstable names. */
const MOST_SWAPPED_POINTS = 8;

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

export interface Point {
  point: string;
  /** The same for every point at which the same is done to the same sort of file. */
  kind: string;
}

export interface Matrix {
  name: string;
  /** Node's arguments, which start the run or resume it. */
  args: (trial: Trial) => string[] | Promise<string[]>;
  /** How many runs share the points. Each is struck at every so-manieth, and resumed. */
  runs: number;
  fault?: 'kill' | 'full disk';
  /** How many turns can be in flight at a kill, and so be asked again. Default: 1. */
  inFlight?: number;
  prepare?: (trial: Trial) => void | Promise<void>;
  release?: (trial: Trial) => void;
  choose?: (points: Point[]) => Point[];
  /** Looks at a process that was struck, and puts the world right again. */
  recover?: (trial: Trial, ending: Ending) => void;
  /** Leaves out of the comparison what this fault rightly changes. */
  comparable?: (outcome: Outcome) => unknown;
}

export function library(scenario: string): () => string[] {
  const { CRASH_BUNDLE } = process.env;
  if (!CRASH_BUNDLE) throw new Error('Start this suite with e2e/crashes/run.');
  return () => [beside('start.cjs'), scenario, CRASH_BUNDLE];
}

/** The first point of each kind, and a seeded share of the rest. CRASH_POINTS=all takes them all. */
export function sample(points: Point[], share: number): Point[] {
  const [kinds, random] = [new Set<string>(), seeded()];
  const isNew = (kind: string): boolean => kinds.size < kinds.add(kind).size;
  return points.filter(
    ({ kind }) => process.env.CRASH_POINTS === 'all' || isNew(kind) || random() < share,
  );
}

/**
 * Lists the points of an undisturbed run, then strikes at every one of them, and at every kind of
 * step that only a recovery takes. Resolves to the points, and to what the undisturbed run left.
 */
export async function strikeEverywhere(matrix: Matrix) {
  const { name, choose = (all) => all, comparable = (outcome) => outcome } = matrix;
  const reference = await runThrough(matrix, new Set(), new Set());
  const all = [...new Map(reference.seen.map((it) => [it.point, it])).values()];
  const known = new Set(all.map(({ kind }) => kind));
  const owed = new Set(choose(all).map(({ point }) => point));
  const struck: string[] = [];
  const unreached: string[] = [];
  const started = Date.now();
  const { CRASH_RUNS = matrix.runs } = process.env;

  // A recovery may skip a point, which is then left for a later run.
  let runs = 0;
  for (; owed.size > 0; runs++) {
    const stride = CRASH_RUNS === 'all' ? Infinity : Math.max(Number(CRASH_RUNS) - runs, 1);
    const targets = new Set([...owed].filter((_, nth) => nth % stride === 0));
    const run = await runThrough(matrix, targets, known);
    if (run.struck.length === 0) unreached.push(...targets);
    expect(unreached.slice(MOST_SWAPPED_POINTS)).toEqual([]);
    for (const point of [...run.struck, ...unreached]) owed.delete(point);
    struck.push(...run.struck);
    explained(run.struck, () =>
      expect(comparable(run.outcome)).toEqual(comparable(reference.outcome)),
    );
  }
  process.stdout.write(
    `${name}: ${struck.length} points struck in ${runs} runs (${all.length} in an undisturbed one, ${unreached.length} not met again), ${Math.round((Date.now() - started) / 1000)} s\n`,
  );
  return { struck, outcome: reference.outcome };
}

async function runThrough(matrix: Matrix, targets: Set<string>, known: Set<string>) {
  const { fault = 'kill', args, prepare, release, recover } = matrix;
  const trial = new Trial();
  const [planFile, log] = ['plan.json', 'points'].map((name) => path.join(trial.notes, name));
  const { base } = trial;
  const filler = path.join(base, 'filler');
  const struck: string[] = [];
  const planned = targets.size;
  let progress = 0;
  try {
    await prepare?.(trial);
    for (;;) {
      const plan = { fault, base, log, filler, progress, targets: [...targets], known: [...known] };
      fs.writeFileSync(planFile, JSON.stringify(plan));
      fs.writeFileSync(log, '');
      const command = ['--require', beside('preload.cjs'), ...(await args(trial))];
      const ending = await trial.run(command, { CRASH_PLAN: planFile });
      fs.rmSync(filler, { force: true });
      const entries = linesOf(log).map((line) => JSON.parse(line));
      progress = entries.findLast((it) => it.progress)?.progress ?? progress;
      const hit = entries.find((it) => it.struck);
      if (!hit) {
        explained(struck, () => expectDone(ending));
        const seen: Point[] = entries.filter((it) => it.point);
        return { seen, struck, outcome: await trial.outcome() };
      }
      struck.push(hit.point);
      targets.delete(hit.point);
      known.add(hit.kind);
      explained(struck, () => {
        // A name that differs in every process would be struck without end.
        expect(struck.length).toBeLessThan(planned + MOST_RECOVERY_POINTS);
        if (recover) return recover(trial, ending);
        expect(ending.signal).toBe('SIGKILL');
        expect(ending.lost.slice(matrix.inFlight ?? 1)).toEqual([]);
      });
    }
  } finally {
    release?.(trial);
    trial.remove();
  }
}

function explained(struck: readonly string[], check: () => void): void {
  try {
    check();
  } catch (error) {
    const last = struck.slice(-12).join('\n');
    // Jest prints its own record of a failed match, which would leave the points out.
    throw Object.assign(error as Error, {
      matcherResult: undefined,
      stack: `${(error as Error).message}\n\nThe last points struck:\n${last}`,
    });
  }
}

/** Fails if some sort of operation went unseen, as it would if the preload missed it. */
export function expectStruck(struck: readonly string[], patterns: readonly RegExp[]): void {
  expect(patterns.filter((pattern) => !struck.some((point) => pattern.test(point)))).toEqual([]);
}
