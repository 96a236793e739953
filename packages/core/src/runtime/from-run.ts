import { fromPromise, type PromiseActorLogic } from 'xstate';
import type { TimedRunEvent } from '../engine/events.js';
import type { RunOptions } from './options.js';

/** A run's event as an actor emits it: `type` repeats `event`. */
export type EmittedRunEvent<TEvent = TimedRunEvent> = TEvent extends { event: infer TName }
  ? TEvent & { type: TName }
  : never;

/**
 * Makes XState actor logic of `parley`, `council`, `decide` or a protocol of your own. The actor's
 * input is the call's options and its output is the result, which may be a pause. It emits the
 * run's events. Stopping it interrupts the run, and starting it on the same journal goes on.
 *
 * ```ts
 * setup({ actors: { council: fromRun(council) } });
 * ```
 */
export function fromRun<TOptions extends Pick<RunOptions, 'signal' | 'onEvent'>, TResult>(
  run: (options: TOptions) => Promise<TResult>,
): PromiseActorLogic<TResult, TOptions, EmittedRunEvent> {
  return fromPromise<TResult, TOptions, EmittedRunEvent>(({ input, signal, emit }) =>
    run({
      ...input,
      signal: input.signal ? AbortSignal.any([signal, input.signal]) : signal,
      onEvent(event: TimedRunEvent) {
        // A stopped actor is silent, although its run takes a moment to end.
        if (signal.aborted) return;
        input.onEvent?.(event);
        emit({ ...event, type: event.event } as EmittedRunEvent);
      },
    }),
  );
}
