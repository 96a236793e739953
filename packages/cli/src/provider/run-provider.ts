import fs from 'node:fs';
import path from 'node:path';
import type { FailureCode } from '@plenum/adapters';
import { buildAgent, callProvider, chooseSpecs, commandsOf } from '@plenum/adapters/internal';
import { failureEnvelope, loadRoster, loadSchema, refusalFor } from '@plenum/adapters/internal';
import { refusedPolicy, resolveAgent, type Envelope } from '@plenum/adapters/internal';
import type { ProviderRequest } from '@plenum/adapters/internal';
import { InterruptedError, UsageError, type Agent } from '@plenum/adapters/library';
import { trustCommands } from '../agents/index.js';
import type { Context } from '../shell/context.js';
import { wrongUsage } from './request-flags.js';

/** To a caller these are failed calls, although nothing was launched. */
const UNREACHABLE: Readonly<Record<string, FailureCode>> = {
  UNKNOWN_AGENT: 'PROVIDER_UNSUPPORTED',
  PROVIDER_UNSUPPORTED: 'PROVIDER_UNSUPPORTED',
  UNSUPPORTED_EFFORT: 'PROVIDER_UNSUPPORTED_OPTION',
  PROVIDER_MISSING: 'PROVIDER_MISSING',
  PROVIDER_AUTH_REQUIRED: 'PROVIDER_AUTH_REQUIRED',
};

export async function runProvider(caller: Context, request: ProviderRequest): Promise<Envelope> {
  const { provider, host = {} } = request;
  const cwd = path.resolve(caller.cwd, request.cwd ?? '.');
  if (!fs.existsSync(cwd) || !fs.statSync(cwd).isDirectory()) {
    throw wrongUsage(`${cwd} is not a directory.`);
  }
  const schema = await loadSchema(path.resolve(caller.cwd, request.schema_path));
  const refusal = refusedPolicy(request);
  if (refusal) return failureEnvelope(refusal, { provider });

  // The environment wins over the request, so a caller cannot understate how deeply it is nested.
  const stated = {
    CONSENSUS_PARENT_HOST: host.runtime === 'unknown' ? undefined : host.runtime,
    CONSENSUS_RUN_ID: host.run_id,
    CONSENSUS_DEPTH: host.depth?.toString(),
  };
  const context = { ...caller, env: { ...stated, ...caller.env } };
  let agent: Agent;
  try {
    agent = await agentFor(context, request);
  } catch (error) {
    const cause = error instanceof UsageError ? UNREACHABLE[error.code] : undefined;
    if (!(error instanceof UsageError) || cause === undefined) throw error;
    return failureEnvelope(refusalFor(cause, error.message, error.next), { provider });
  }
  const { env, signal } = context;
  const envelope = await callProvider({ agent, request, schema, cwd, env, signal });
  if (signal.aborted) throw new InterruptedError();
  return envelope;
}

async function agentFor(context: Context, request: ProviderRequest): Promise<Agent> {
  const { provider, model, effort, host } = request;
  const roster = await loadRoster(context);
  const [named, another] = chooseSpecs(roster, [provider], { least: 1, most: 1 });
  if (!named || another || named.launch === 'manual') {
    const message = `${provider} is not one agent that can be called.`;
    throw new UsageError('PROVIDER_UNSUPPORTED', message);
  }
  if (effort !== undefined && named.launch === 'preset' && named.builtIn?.efforts?.length === 0) {
    throw new UsageError('UNSUPPORTED_EFFORT', `${provider} takes no effort on its command line.`);
  }
  const spec = resolveAgent(roster, {
    id: named.id,
    adapter: named.adapter,
    model: model ?? named.values.model,
    effort: effort ?? named.values.effort,
  });
  const agent = buildAgent(spec, roster, host?.max_depth);
  await trustCommands(context, commandsOf(spec, roster.root, context.args));
  return agent;
}
