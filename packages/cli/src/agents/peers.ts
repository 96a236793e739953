import { loadConsensusConfig, type ConfiguredAgent } from '@plenum/adapters/internal';
import { UsageError, type Agent } from '@plenum/adapters/library';
import type { Context } from '../shell/context.js';
import { agentNamed, chooseAgents, reviveAgents } from './choose.js';

interface PeerFlags {
  peers?: string[];
  synthesizer?: string;
  iteration?: string;
  dryRun?: boolean;
}

/** Who takes part: the flags, else `.consensus/config.json`, else the roster or what is installed. */
export async function choosePeers(
  context: Context,
  flags: PeerFlags,
): Promise<{ peers: Agent[]; synthesizer?: Agent }> {
  const config = await loadConsensusConfig(context.cwd, context.env);
  const configured = flags.peers ? undefined : config.peers;
  const names = flags.peers ?? configured?.map(nameOf);
  const choose = chooser(context, flags.dryRun);
  const peers = await choose(names, 2, configured);

  if (flags.iteration !== undefined && flags.iteration !== 'parallel_synthesized') {
    if (flags.synthesizer) context.note(`Warning: ${flags.iteration} has no synthesizer.`);
    return { peers };
  }
  const role = flags.synthesizer === undefined ? config.synthesizer : undefined;
  const name = flags.synthesizer ?? (role && nameOf(role));
  if (name === undefined) return { peers };
  const peer = agentNamed(name, peers, names);
  if (peer && (role?.effort ?? peer.launcher.effort) === peer.launcher.effort) {
    return { peers, synthesizer: peer };
  }
  const [outsider] = await choose([name], 1, role && [role], peers);
  return { peers, synthesizer: outsider };
}

function nameOf({ provider, model }: ConfiguredAgent): string {
  return model === undefined ? provider : `${provider}:${model}`;
}

function chooser(context: Context, dryRun: boolean | undefined) {
  /** A name cannot spell every pair of model and effort, so these are set on the agent found. */
  async function tune(agent: Agent, given: ConfiguredAgent | undefined): Promise<Agent> {
    if (given?.model === undefined && given?.effort === undefined) return agent;
    const { adapter, model, effort } = agent.launcher;
    const record = { adapter, model: given.model ?? model, effort: given.effort ?? effort };
    const [tuned = agent] = await reviveAgents(context, [{ id: agent.id, ...record }], { dryRun });
    return tuned;
  }

  return async function choose(
    names: readonly string[] | undefined,
    count: number,
    configured: readonly ConfiguredAgent[] = [],
    chosen: readonly Agent[] = [],
  ): Promise<Agent[]> {
    const choosing = { least: count, most: count, taken: chosen.map(({ id }) => id), dryRun };
    const agents = await chooseAgents(context, names, choosing).catch((cause: unknown) => {
      if (!(cause instanceof UsageError) || cause.code !== 'PROVIDER_MISSING') throw cause;
      throw new UsageError('PEER_UNAVAILABLE', cause.message, { next: cause.next, cause });
    });
    const tuned: Agent[] = [];
    for (const [index, agent] of agents.entries()) tuned.push(await tune(agent, configured[index]));
    return tuned;
  };
}
