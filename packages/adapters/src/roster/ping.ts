import { messageOf, oneLine, withoutReasoning, type Agent, type Failure } from '@plenum/core';

const TIMEOUT_MS = 90_000;
const PROMPT = 'This is a liveness check. Use no tool. Reply with exactly this word: PONG';

export interface Ping {
  agent: string;
  /** A manual agent is `skipped`. */
  status: 'alive' | 'dead' | 'skipped';
  elapsedMs: number;
  failure?: Failure;
}

export interface PingOptions {
  signal?: AbortSignal;
  /** Default: 90 seconds, or the agent's own timeout if that is shorter. */
  timeoutMs?: number;
}

/** Asks all agents at once for one word. Only a real reply shows that a login works. */
export function pingAgents(agents: readonly Agent[], options: PingOptions = {}): Promise<Ping[]> {
  return Promise.all(agents.map((agent) => ping(agent, options)));
}

async function ping({ id, launcher, timeouts }: Agent, options: PingOptions): Promise<Ping> {
  if (launcher.delivery === 'outside') return { agent: id, status: 'skipped', elapsedMs: 0 };
  const started = performance.now();
  const turn = { id: `ping/${id}`, protocol: 'parley', kind: 'ping', agent: id, round: 0 };
  const { text, failure } = await launcher
    .launch({
      turn: { ...turn, attempt: 1, problems: [], output: null, schema: null, data: {} },
      prompt: PROMPT,
      access: 'none',
      timeoutMs: Math.min(TIMEOUT_MS, options.timeoutMs ?? timeouts?.default ?? Infinity),
      signal: options.signal,
    })
    .catch((error: unknown) => {
      const thrown: Failure = { code: 'PROVIDER_EXIT', message: messageOf(error) };
      return { text: '', failure: thrown };
    });
  const result = { agent: id, elapsedMs: Math.round(performance.now() - started) };
  const answer = withoutReasoning(text);
  // A program that only echoes its prompt has not answered.
  if (answer.ok && /\bPONG\b/i.test(answer.value.replace(PROMPT, '')))
    return { ...result, status: 'alive' };
  const said = oneLine(text).slice(0, 120);
  const message = said ? `it answered ${JSON.stringify(said)}, not PONG` : 'it answered nothing';
  return { ...result, status: 'dead', failure: failure ?? { code: 'INVALID_REPLY', message } };
}
