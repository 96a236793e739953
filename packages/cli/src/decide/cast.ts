import { loadConsensusConfig, type ConfiguredAgent } from '@plenum/adapters/roster';
import { UsageError, type Agent } from '@plenum/core';
import { chooseAgents, reviveAgents } from '../agents/index.js';
import type { Context } from '../shell/context.js';

export interface CastFlags {
  peers?: string[];
  synthesizer?: string;
  iteration?: string;
  dryRun?: boolean;
}

/** Who takes part: the flags, else `.consensus/config.json`, else the roster or what is installed. */
export async function castOf(
  context: Context,
  flags: CastFlags,
): Promise<{ peers: Agent[]; synthesizer?: Agent }> {
  const config = await loadConsensusConfig(context.cwd, context.env);
  const configured = flags.peers ? undefined : config.peers;
  const names = flags.peers ?? configured?.map(nameOf);
  const seat = seating(context, flags.dryRun);
  const peers = await seat(names, 2, configured);

  if (flags.iteration !== undefined && flags.iteration !== 'parallel_synthesized') {
    if (flags.synthesizer) context.note(`Warning: ${flags.iteration} has no synthesizer.`);
    return { peers };
  }
  const role = flags.synthesizer === undefined ? config.synthesizer : undefined;
  const name = flags.synthesizer ?? (role && nameOf(role));
  if (name === undefined) return { peers };
  const peer = peers.find(({ id }) => id === name) ?? peers[names?.indexOf(name) ?? -1];
  if (peer && (role?.effort ?? peer.launcher.effort) === peer.launcher.effort) {
    return { peers, synthesizer: peer };
  }
  const [outsider] = await seat([name], 1, role && [role], peers);
  return { peers, synthesizer: outsider };
}

function nameOf({ provider, model }: ConfiguredAgent): string {
  return model === undefined ? provider : `${provider}:${model}`;
}

function seating(context: Context, dryRun: boolean | undefined) {
  /** A name cannot spell every pair of model and effort, so these are set on the agent found. */
  async function tune(agent: Agent, given: ConfiguredAgent | undefined): Promise<Agent> {
    if (given?.model === undefined && given?.effort === undefined) return agent;
    const { adapter, model, effort } = agent.launcher;
    const record = { adapter, model: given.model ?? model, effort: given.effort ?? effort };
    const [tuned = agent] = await reviveAgents(context, [{ id: agent.id, ...record }], { dryRun });
    return tuned;
  }

  return async function seat(
    names: readonly string[] | undefined,
    count: number,
    configured: readonly ConfiguredAgent[] = [],
    seated: readonly Agent[] = [],
  ): Promise<Agent[]> {
    const choosing = { least: count, most: count, taken: seated.map(({ id }) => id), dryRun };
    const agents = await chooseAgents(context, names, choosing).catch((cause: unknown) => {
      if (!(cause instanceof UsageError) || cause.code !== 'PROVIDER_MISSING') throw cause;
      throw new UsageError('PEER_UNAVAILABLE', cause.message, { next: cause.next, cause });
    });
    const tuned: Agent[] = [];
    for (const [index, agent] of agents.entries()) tuned.push(await tune(agent, configured[index]));
    return tuned;
  };
}
