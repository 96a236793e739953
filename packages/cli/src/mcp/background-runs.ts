import path from 'node:path';
import { PlenumError, type RunOptions, type TimedRunEvent } from '@plenum/adapters/library';
import { resumeRun } from '../commands/resume.js';
import { namedRun } from '../runs/pick-run.js';
import type { Context } from '../shell/context.js';
import type { RunFlags } from '../shell/run-flags.js';
import { routineApproval, type watchRun } from '../shell/watch-run.js';
import { explained } from '../views/error.js';

/** One stretch of a run, from a start or a resume to its next stop. */
interface Job {
  /** Reused when the server resumes the run. Other caps are stored with the run. */
  timeLimits: Pick<RunFlags, 'timeout' | 'maxWallClock'>;
  done: Promise<void>;
  /** The event that ended the job. Absent while it runs. */
  ending?: TimedRunEvent;
}

/** A command's own work. Without `watch` it is a dry run. */
type Work = (context: Context, watch?: typeof watchRun) => Promise<void>;

/** The runs that a server drives while it answers other calls. */
export class BackgroundRuns {
  readonly #context: Context;
  readonly #closing = new AbortController();
  readonly #jobs = new Map<string, Job>();
  readonly #unfinished = new Set<Promise<unknown>>();
  readonly #queues = new Map<string, Promise<unknown>>();

  constructor(context: Context) {
    const signal = AbortSignal.any([context.signal, this.#closing.signal]);
    // Standard input and output belong to the client.
    const { root: cwd, note: print } = context;
    this.#context = { ...context, cwd, print, interactive: false, signal };
  }

  /** Resolves to the run's reference as soon as it has started, or rejects with why it has not. */
  start({ timeout, maxWallClock }: RunFlags, work: Work): Promise<string> {
    const context = this.#context;
    const { root: cwd, env, signal } = context;
    return new Promise((resolve, reject) => {
      const onEvent = (event: TimedRunEvent): void => {
        if (['run_completed', 'run_paused', 'error'].includes(event.event)) job.ending = event;
        if (event.event !== 'run_started') return;
        const reference = event.run_id ?? referenceOf(event.run_dir ?? '');
        this.#jobs.set(reference, job);
        resolve(reference);
      };
      const onQuestion: RunOptions['onQuestion'] = (question) => routineApproval(context, question);
      const done = work(context, async (_, start) => {
        await start({ cwd, env, signal, onEvent, onQuestion });
      })
        .then(() => reject(new PlenumError('NOT_STARTED', 'The run did not start.')))
        .catch((error: unknown) => reject(explained(error, signal.aborted)))
        .finally(() => this.#unfinished.delete(done));
      const job: Job = { timeLimits: { timeout, maxWallClock }, done };
      this.#unfinished.add(done);
    });
  }

  /** What a tool answers: the run that has started, or what a dry run would have printed. */
  async startOrPlan(flags: RunFlags, work: Work): Promise<object> {
    if (!flags.dryRun) {
      const run = await this.start(flags, work);
      return { run, ...this.view(run) };
    }
    const plan = {};
    await work({
      ...this.#context,
      json: true,
      printJson: (json) => void Object.assign(plan, json),
    });
    return plan;
  }

  /** Whether this server drives the run now, and how it last stopped. */
  view(reference: string): { running: boolean; lastSitting: TimedRunEvent | null } {
    const job = this.#jobs.get(reference);
    return { running: job !== undefined && !job.ending, lastSitting: job?.ending ?? null };
  }

  /** Runs one operation on a run at a time, so that the server never finds its own lock taken. */
  enqueue<TResult>(reference: string, operation: () => Promise<TResult>): Promise<TResult> {
    const result = (this.#queues.get(reference) ?? Promise.resolve()).then(operation);
    const settled = result.catch(() => undefined);
    this.#queues.set(reference, settled);
    return result;
  }

  /**
   * Resumes a run that this server started, if it was waiting for the reply or answer that just
   * came.
   */
  resumeIfReady(reference: string): void {
    const resumeIfIdle = async (): Promise<void> => {
      const job = this.#jobs.get(reference);
      if (!job?.ending || !waitedForPeople(job.ending) || this.#closing.signal.aborted) return;
      const run = await namedRun(this.#context, reference);
      const { finished, questions, owed } = await run.status();
      const isAllManual = owed.length > 0 && owed.every(({ manual }) => manual);
      if (finished || questions.length > 0 || isAllManual) return;
      const flags = job.timeLimits;
      await this.start(flags, (context, watch) => resumeRun(context, reference, flags, watch));
    };
    const report = (error: Error): void => this.#context.note(`${reference}: ${error.message}`);
    // Wait for a running job to end first: it may pause without having seen the reply.
    this.#jobs
      .get(reference)
      ?.done.then(() => this.enqueue(reference, resumeIfIdle))
      .catch(report);
  }

  /** Stops every agent. The runs can be resumed. */
  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.#unfinished);
  }
}

/** A failed agent or a spent budget waits for an explicit `resume`. */
function waitedForPeople(ending: TimedRunEvent): boolean {
  if (ending.event !== 'run_paused') return ending.event === 'run_completed';
  return ending.reason !== 'failed' && ending.reason !== 'budget';
}

function referenceOf(runDir: string): string {
  const isInScratch = path.basename(path.resolve(runDir, '../..')) === '.plenum';
  return isInScratch ? path.basename(runDir) : runDir;
}
