import type { AdapterConfig, DefaultsConfig, MemberConfig } from './toml-config.js';
import { layered, merge, setBy, type Sourced } from './layers.js';
import { CLI_DEFAULT } from './model-family.js';
import { adapterOfMember, isHandedIn, type BuiltInAdapter, type Roster } from './roster.js';

/** Who an agent is, and what the user or a run's record says about it. */
export interface AgentChoice {
  id: string;
  adapter: string;
  model?: string;
  effort?: string;
}

/** An agent's settings after every layer. A model or effort left to the CLI is absent. */
export interface AgentSpec extends Sourced<AdapterConfig> {
  id: string;
  adapter: string;
  builtIn: BuiltInAdapter | undefined;
  /** A `preset` is a built-in CLI with our arguments. A `command` has the user's. */
  launch: 'preset' | 'command' | 'acp' | 'api' | 'manual';
  timeouts: Partial<Record<string, number>>;
}

const BUILT_IN = { layer: 'built-in' } as const;

/** Merges what every layer of the configuration says about one agent. */
export function resolveAgent(roster: Roster, choice: AgentChoice): AgentSpec {
  const { id, adapter, model, effort } = choice;
  const { layers } = roster;
  const builtIn = roster.builtIns.get(adapter);
  const isMember = adapterOfMember(roster, id) === adapter;
  const defaults = layered(layers, (config) => config.defaults);
  const ofAdapter = merge<AdapterConfig>(
    setBy(BUILT_IN, { commands: builtIn?.commands, speed: 'balanced' }),
    { values: { speed: defaults.values.speed }, sources: { speed: defaults.sources.speed } },
    layered(layers, (config) => config.agents.get(adapter)),
    layered(isMember && !roster.builtIns.has(id) ? layers : [], (config) => config.agents.get(id)),
  );
  const ofMember = layered(isMember ? layers : [], (config) =>
    launchSettingsOf(config.roster.get(id)),
  );
  const given = setBy<AdapterConfig>({ layer: 'flag' }, { model, effort, speed: roster.speed });
  const {
    speed,
    speeds,
    effort: configured,
  } = merge<AdapterConfig>(ofAdapter, ofMember, given).values;
  const ofSpeed = setBy(ofAdapter.sources.speeds ?? BUILT_IN, { ...(speed && speeds?.[speed]) });
  const { values, sources } = merge<AdapterConfig>(
    ofAdapter,
    setBy(BUILT_IN, {
      effort: isSlow(speed) && !configured ? builtIn?.efforts?.at(-1) : undefined,
    }),
    // A speed that was chosen for this run wins over what the member usually has.
    ...(roster.speed ? [ofMember, ofSpeed] : [ofSpeed, ofMember]),
    given,
  );
  for (const key of ['model', 'effort', 'profile'] as const) {
    if (values[key] === CLI_DEFAULT) values[key] = undefined;
  }
  const timeouts = timeoutsOf(values, defaults.values);
  return { id, adapter, builtIn, launch: launchOf(values, builtIn), values, sources, timeouts };
}

function launchSettingsOf({
  model,
  effort,
  speed,
  launchMode,
  pricing,
}: MemberConfig = {}): AdapterConfig {
  return { model, effort, speed, launchMode, pricing };
}

function launchOf(values: AdapterConfig, builtIn?: BuiltInAdapter): AgentSpec['launch'] {
  const { launchMode, baseUrl, headless } = values;
  if (builtIn?.kind === 'manual' || isHandedIn(launchMode)) return 'manual';
  if (builtIn ? builtIn.kind === 'api' : baseUrl) return 'api';
  if (launchMode === 'acp') return 'acp';
  return builtIn && !headless ? 'preset' : 'command';
}

function isSlow(speed: AdapterConfig['speed']): boolean {
  return speed === 'deep' || speed === 'review';
}

/** The timeouts by kind of turn. An agent's own timeout replaces them all. */
function timeoutsOf({ timeoutMs, speed }: AdapterConfig, defaults: DefaultsConfig) {
  if (timeoutMs !== undefined) return { default: timeoutMs };
  const deep = isSlow(speed) ? defaults.deepReasoningMs : undefined;
  const groups: [number | undefined, string[]][] = [
    [deep ?? defaults.roundMs, ['analysis', 'cross-review', 'observation', 'consensus', 'final']],
    [deep ?? defaults.reviewMs, ['review', 'review-consensus', 'goal-check']],
    [defaults.signoffMs, ['signoff', 'review-signoff']],
    [defaults.implementMs, ['implement', 'fix-up']],
  ];
  return Object.fromEntries(
    groups.flatMap(([limit, kinds]) => (limit ? kinds.map((kind) => [kind, limit] as const) : [])),
  );
}
