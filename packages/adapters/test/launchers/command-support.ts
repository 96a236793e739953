import { writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Agent, LaunchRequest, LaunchResult, Turn } from '@plenum/core';
import { commandAgent, type CommandAgentOptions } from '@plenum/adapters';
import { scratchFolder, SYSTEM_ENV } from '../system/support.js';

export const TURN: Turn = {
  id: 'draft/1/a',
  protocol: 'decide',
  kind: 'draft',
  agent: 'a',
  round: 1,
  attempt: 1,
  problems: [],
  output: null,
  schema: null,
  data: { options: 'A or B' },
};

/** Writes a shell script into a folder of its own, and returns its path. */
export function program(script: string, name = 'agent'): string {
  const file = path.join(scratchFolder(), name);
  writeFileSync(file, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return file;
}

export function shellAgent(script: string, options: Partial<CommandAgentOptions> = {}): Agent {
  return commandAgent({ id: 'a', command: program(script), env: SYSTEM_ENV, ...options });
}

/** Gives an agent one turn. The result comes without its diagnostics. */
export async function take(
  agent: Agent,
  request: Partial<LaunchRequest> = {},
): Promise<LaunchResult> {
  const defaults = { turn: TURN, prompt: 'Decide.', access: 'none', timeoutMs: 60_000 } as const;
  return { ...(await agent.launcher.launch({ ...defaults, ...request })), process: undefined };
}
