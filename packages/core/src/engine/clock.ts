/** The port for time. */
export interface Clock {
  now(): Date;
  /** Resolves early, and does not reject, when the signal aborts. */
  sleep(milliseconds: number, signal?: AbortSignal): Promise<void>;
}

export const systemClock: Clock = {
  now: () => new Date(),
  sleep: (milliseconds, signal) =>
    new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', wake);
        resolve();
      };
      const timer = setTimeout(wake, signal?.aborted ? 0 : milliseconds);
      signal?.addEventListener('abort', wake);
    }),
};

/** The current time in ISO 8601, for facts and events. */
export function timeOf({ clock = systemClock }: { clock?: Clock }): string {
  return clock.now().toISOString();
}
