import { definitionOf, loadRecord, prepareRun, type PreparedRun } from '@plenum/core';
import path from 'node:path';
import { UsageError, type RunStore, type TextStore, type TimedRunEvent } from '@plenum/core';
import { fileJournal } from '../stores/file-journal.js';
import { scratchDir } from '../system/scratch.js';
import { advance } from './advance.js';
import { takeAnswer } from './answer.js';
import type { Activities, RunKey } from './contract.js';
import { heartbeating } from './heartbeating.js';
import { callOf, type Recipe } from './recipe.js';
import { ownRunId } from './run-id.js';
import { takeTurn } from './turn.js';

/**
 * Events that every activity would repeat, so they are dropped. The workflow's state has the same
 * facts.
 */
const PER_ACTIVITY = new Set(['run_started', 'phase_changed', 'run_paused', 'error']);

export interface ActivitiesOptions {
  /** The project. Without a `store`, and for Parley, every worker must see the same files here. */
  cwd: string;
  /** Keeps the runs and their inputs, so that workers need share no files. Ideas stay in `cwd`. */
  store?: RunStore;
  /** By the name that a workflow is started with. */
  recipes: Readonly<Record<string, Recipe>>;
}

/** The activities of the `deliberate` workflow, for a worker's `activities`. */
export function createActivities({ cwd, store, recipes }: ActivitiesOptions): object {
  const root = path.resolve(cwd);
  const inputsOf = (runId: string): TextStore =>
    (store?.open(runId).journal ?? fileJournal(path.join(scratchDir(root), 'temporal'))).texts;

  async function prepare(key: RunKey, signal: AbortSignal): Promise<PreparedRun> {
    const recipe = recipeNamed(key.recipe, recipes);
    const runId = ownRunId(key.runId);
    const input: unknown = JSON.parse(await inputsOf(runId).get(key.input));
    const { protocol, options } = await callOf(recipe, input, { cwd: root, runId, signal });
    const definition = definitionOf(protocol);
    // A protocol with its own record, such as Parley, needs the store only to find the run in
    // `from`.
    const stored = store && (!definition.record || options.from !== undefined) && { store };
    const onEvent = (event: TimedRunEvent): void => {
      if (!PER_ACTIVITY.has(event.event)) options.onEvent?.(event);
    };
    const budget = key.budget ?? options.budget;
    const run = await prepareRun(definition, { ...options, ...stored, onEvent, budget });
    await loadRecord(run);
    return run;
  }

  return {
    plenumStoreInput: (input, runId = '') =>
      heartbeating(() => inputsOf(ownRunId(runId)).put(JSON.stringify(input))),
    plenumAdvance: (key, resumes) =>
      heartbeating(async (signal) => advance(await prepare(key, signal), resumes)),
    plenumTurn: (key, turn) =>
      heartbeating(async (signal) => takeTurn(await prepare(key, signal), turn)),
    plenumAnswer: (key, answer) =>
      heartbeating(async (signal) => takeAnswer(await prepare(key, signal), answer)),
  } satisfies Activities;
}

function recipeNamed(name: string, recipes: ActivitiesOptions['recipes']): Recipe {
  const recipe = Object.hasOwn(recipes, name) ? recipes[name] : undefined;
  if (recipe) return recipe;
  throw new UsageError('UNKNOWN_RECIPE', `This worker has no recipe "${name}".`, {
    next: `It has: ${Object.keys(recipes).join(', ')}.`,
  });
}
