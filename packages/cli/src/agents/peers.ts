import { loadConsensusConfig, type ConfiguredAgent } from '@plenum/adapters/internal';
import { UsageError, type Agent } from '@plenum/adapters/library';
import type { Context } from '../shell/context.js';
import { agentNamed, chooseAgents, reviveAgents, type Launching } from './choose.js';

interface PeerFlags extends Launching {
  peers?: string[];
  synthesizer?: string;
  iteration?: string;
}

/** Who takes part: the flags, else `.consensus/config.json`, else the roster or what is installed. */
export async function choosePeers(
  context: Context,
  flags: PeerFlags,
): Promise<{ peers: Agent[]; synthesizer?: Agent }> {
  const config = await loadConsensusConfig(context.cwd, context.env);
  const configured = flags.peers ? undefined : config.peers;
  const names = flags.peers ?? configured?.map(nameOf);
  const { dryRun, search } = flags;
  const peers = await chooseTuned(
    context,
    names,
    { least: 2, most: 2, dryRun, search },
    configured,
  );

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
  const one = { least: 1, most: 1, taken: peers.map(({ id }) => id), dryRun, search };
  const [outsider] = await chooseTuned(context, [name], one, role && [role]);
  return { peers, synthesizer: outsider };
}

function nameOf({ provider, model }: ConfiguredAgent): string {
  return model === undefined ? provider : `${provider}:${model}`;
}

/**
 * Chooses agents, then applies the configured model and effort, which a name cannot always express.
 */
async function chooseTuned(
  context: Context,
  names: readonly string[] | undefined,
  choosing: Parameters<typeof chooseAgents>[2],
  configured: readonly ConfiguredAgent[] = [],
): Promise<Agent[]> {
  const agents = await chooseAgents(context, names, choosing).catch((cause: unknown) => {
    if (!(cause instanceof UsageError) || cause.code !== 'PROVIDER_MISSING') throw cause;
    throw new UsageError('PEER_UNAVAILABLE', cause.message, { next: cause.next, cause });
  });
  for (const [index, { id, launcher }] of agents.entries()) {
    const given = configured[index];
    if (given?.model === undefined && given?.effort === undefined) continue;
    const { model = launcher.model, effort = launcher.effort } = given;
    const record = { id, adapter: launcher.adapter, model, effort };
    agents.splice(index, 1, ...(await reviveAgents(context, [record], choosing)));
  }
  return agents;
}
