import type { Agent, FailureCode, LaunchRequest, LaunchResult } from 'plenum/adapters';

/** The code decides whether the engine retries, and how. */
const CODES: Partial<Record<number, FailureCode>> = {
  401: 'PROVIDER_AUTH_REQUIRED',
  429: 'PROVIDER_RATE_LIMITED',
};

const failed = (code: FailureCode, message: string): LaunchResult => ({
  text: '',
  failure: { code, message },
});

/** An agent behind a service of your own, which takes a prompt and answers with the reply. */
export function serviceAgent(id: string, url: string): Agent {
  async function launch({ turn, prompt, timeoutMs, signal }: LaunchRequest): Promise<LaunchResult> {
    const deadline = AbortSignal.timeout(timeoutMs);
    try {
      const response = await fetch(url, {
        method: 'POST',
        body: JSON.stringify({ turn, prompt }),
        signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
      });
      const text = await response.text();
      if (response.ok) return { text };
      return failed(CODES[response.status] ?? 'PROVIDER_UNAVAILABLE', `HTTP ${response.status}`);
    } catch (error) {
      if (signal?.aborted) return failed('INTERRUPTED', 'interrupted');
      if (deadline.aborted) return failed('PROVIDER_TIMEOUT', `no reply within ${timeoutMs} ms`);
      return failed('PROVIDER_UNAVAILABLE', String(error));
    }
  }
  return { id, launcher: { adapter: 'service', delivery: 'reply', launch } };
}
