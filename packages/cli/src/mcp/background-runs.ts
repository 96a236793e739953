import path from 'node:path';
import { createInterface } from 'node:readline';
import { PassThrough, Readable } from 'node:stream';
import type { RunStatus } from '@plenum/adapters/library';
import { PlenumError, type TimedRunEvent } from '@plenum/core';
import type { Context } from '../shell/context.js';
import { main } from '../shell/main.js';

interface Sitting {
  /** The budget flags, which hold for every later sitting too. */
  limits: readonly string[];
  done: Promise<unknown>;
  /** How it ended. Absent while it goes on. */
  ending?: TimedRunEvent;
}

/** The runs that a server drives while it answers other calls. Each is an ordinary command line. */
export class BackgroundRuns {
  readonly #context: Context;
  readonly #statusOf: (reference: string) => Promise<RunStatus>;
  readonly #closing = new AbortController();
  readonly #sittings = new Map<string, Sitting>();
  readonly #unfinished = new Set<Promise<unknown>>();
  readonly #queues = new Map<string, Promise<unknown>>();

  constructor(context: Context, statusOf: (reference: string) => Promise<RunStatus>) {
    this.#context = context;
    this.#statusOf = statusOf;
  }

  /** Resolves to the run's reference as soon as it has started, or rejects with why it has not. */
  start(args: readonly string[], limits: readonly string[], input = ''): Promise<string> {
    const { root, yes, signal } = this.#context;
    const stdout = new PassThrough();
    const done = main(['--json', '--dir', root, ...(yes ? ['--yes'] : []), ...args, ...limits], {
      ...this.#context,
      cwd: root,
      stdin: Readable.from([Buffer.from(input)]),
      stdout,
      signal: AbortSignal.any([signal, this.#closing.signal]),
    }).finally(() => {
      stdout.end();
      this.#unfinished.delete(done);
    });
    this.#unfinished.add(done);
    const sitting: Sitting = { limits, done };

    return new Promise((resolve, reject) => {
      const lines = createInterface({ input: stdout });
      lines.on('line', (line) => {
        const event = JSON.parse(line) as TimedRunEvent;
        if (['run_completed', 'run_paused', 'error'].includes(event.event)) sitting.ending = event;
        if (event.event === 'error') reject(new PlenumError(event.code, event.message, event));
        if (event.event !== 'run_started') return;
        const reference = referenceOf(event.run_dir ?? '');
        this.#sittings.set(reference, sitting);
        resolve(reference);
      });
      lines.on('close', () => reject(new PlenumError('NOT_STARTED', 'The run did not start.')));
    });
  }

  /** Whether this server drives the run now, and how its last sitting ended. */
  view(reference: string): { running: boolean; lastSitting: TimedRunEvent | null } {
    const sitting = this.#sittings.get(reference);
    return {
      running: sitting !== undefined && !sitting.ending,
      lastSitting: sitting?.ending ?? null,
    };
  }

  /** Runs one operation on a run at a time, so that the server never finds its own lock taken. */
  inTurn<TResult>(reference: string, operation: () => Promise<TResult>): Promise<TResult> {
    const result = (this.#queues.get(reference) ?? Promise.resolve()).then(operation);
    this.#queues.set(
      reference,
      result.catch(() => undefined),
    );
    return result;
  }

  /** Takes a run of this server further, after a reply or an answer that it may have waited for. */
  carryOn(reference: string): void {
    const resumeIfIdle = async (): Promise<void> => {
      const sitting = this.#sittings.get(reference);
      if (!sitting?.ending || !waitedForPeople(sitting.ending) || this.#closing.signal.aborted)
        return;
      const { finished, questions, owed } = await this.#statusOf(reference);
      const isAllManual = owed.length > 0 && owed.every(({ manual }) => manual);
      if (finished || questions.length > 0 || isAllManual) return;
      await this.start(['resume', reference], sitting.limits);
    };
    const report = (error: Error): void => this.#context.note(`${reference}: ${error.message}`);
    // A sitting that is still going may pause just before it would have seen the news.
    this.#sittings
      .get(reference)
      ?.done.then(() => this.inTurn(reference, resumeIfIdle))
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
