import { memoryJournal } from '@plenum/core';
import type { Agent, Clock, FailureCode, LaunchRequest, LaunchResult, Run } from '@plenum/core';
import type { TimedRunEvent } from '@plenum/core';
import { motionProtocol } from './toy-protocol.js';

type Step = string | LaunchResult | ((request: LaunchRequest) => Promise<LaunchResult>);

/** A scripted agent that takes these steps in order, and then repeats the last. */
export function scripted(id: string, ...steps: Step[]): Agent & { requests: LaunchRequest[] } {
  const requests: LaunchRequest[] = [];
  const launch = async (request: LaunchRequest): Promise<LaunchResult> => {
    const step = steps[requests.push(request) - 1] ?? steps.at(-1) ?? '';
    if (typeof step === 'function') return step(request);
    return typeof step === 'string' ? { text: step } : step;
  };
  return { id, requests, launcher: { adapter: 'scripted', delivery: 'reply', launch } };
}

export function outside(id: string): Agent {
  const { launcher } = scripted(id);
  return { id, launcher: { ...launcher, adapter: 'manual', delivery: 'outside' } };
}

export function failing(code: FailureCode, retryAfterMs?: number): LaunchResult {
  return { text: '', failure: { code, message: 'it went wrong', retryAfterMs } };
}

/** A clock that never waits, and keeps what it was asked to wait. */
export function hastyClock(): Clock & { waits: number[]; advance(milliseconds: number): void } {
  let time = Date.UTC(2026, 0, 1);
  const waits: number[] = [];
  return {
    waits,
    advance: (milliseconds) => void (time += milliseconds),
    now: () => new Date(time++),
    sleep(milliseconds) {
      waits.push(milliseconds);
      return new Promise((resolve) => setImmediate(resolve));
    },
  };
}

/** A run in memory whose gate is approved. */
export function toyRun(agents: Agent[], overrides: Partial<Omit<Run, 'protocol' | 'ports'>> = {}) {
  const events: TimedRunEvent[] = [];
  return {
    protocol: motionProtocol,
    ports: { voters: agents.map(({ id }) => id), posts: [] as string[] },
    journal: memoryJournal(),
    agents,
    events,
    onEvent: (event: TimedRunEvent) => void events.push(event),
    onQuestion: (() => ({ choice: 'approve' })) as Run['onQuestion'],
    ...overrides,
  };
}

export function deferred<TValue = void>() {
  let resolve: (value: TValue) => void = () => undefined;
  const promise = new Promise<TValue>((settle) => (resolve = settle));
  return { promise, resolve };
}
