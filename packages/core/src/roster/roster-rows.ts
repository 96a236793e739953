import { resolveAgent, type AgentSpec } from './agent-spec.js';
import type { Effective } from './launch-arguments.js';
import { describeModel } from './model-family.js';
import { adapterNames, adapterOfMember, membershipOf, type Roster } from './roster.js';

/** Frozen: scripts rely on these columns and their order. */
export const ROSTER_COLUMNS = [
  ...['AGENT', 'ADAPTER', 'STATE', 'INSTALLED', 'MODEL', 'MODEL-FAMILY', 'MODEL-COMPANY'],
  ...['EFFORT', 'SPEED', 'AUTO', 'STATUS'],
] as const;

const STATUSES = [
  'unmapped',
  'not-installed',
  'model-drift',
  'model-unbound',
  'effort-unknown',
  'metadata-unknown',
  'model-from-config',
  'effort-from-config',
  'masked-by-env',
  'legacy-roster',
  'inactive',
  'stale-snapshot',
  'section2-only',
  'inherited-roster',
  'not-in-roster',
] as const;

type Flags = Partial<Record<(typeof STATUSES)[number], boolean>>;

export interface RosterRow {
  agent: string;
  adapter: string;
  state: 'active' | 'inactive';
  installed: boolean;
  model: string;
  model_family: string;
  model_company: string;
  effort: string;
  speed: string;
  autonomous: boolean;
  status: ('ok' | keyof Flags)[];
}

/** What only the machine can tell about an agent. */
export interface Observation {
  installed: boolean;
  effective: Effective;
  /** What a CLI without a flag for them finds in its own settings. */
  ownSettings?: { model?: string; effort?: string };
  /** An open idea goes on with other settings than these. */
  stale?: boolean;
}

const UNKNOWN = 'unknown';

/** With `all`, the adapters that no member uses are listed too, if installed or configured. */
export async function rosterRows(
  roster: Roster,
  observe: (spec: AgentSpec) => Promise<Observation>,
  all = false,
): Promise<RosterRow[]> {
  const { source, members } = membershipOf(roster);
  const origin = { 'legacy-roster': source === 'table', 'inherited-roster': source === 'machine' };
  const adapters = adapterNames(roster);
  const rowOf = async (id: string, active: boolean, flags: Flags) => {
    const adapter = adapterOfMember(roster, id);
    if (adapter === undefined || !adapters.includes(adapter)) {
      return unmappedRow(id, adapter, active, flags);
    }
    const spec = resolveAgent(roster, { id, adapter });
    const masked = { 'masked-by-env': isMasked(roster, spec) };
    return mappedRow(spec, await observe(spec), active, { ...flags, ...masked });
  };
  const rows = await Promise.all(members.map(({ id, active }) => rowOf(id, active, origin)));
  for (const { id } of roster.table) {
    if (members.some((member) => member.id === id)) continue;
    rows.push(unmappedRow(id, undefined, false, { 'section2-only': true, inactive: false }));
  }
  for (const name of all ? adapters : []) {
    if (rows.some(({ agent, adapter }) => agent === name || adapter === name)) continue;
    const row = await rowOf(name, false, { 'not-in-roster': true, inactive: false });
    const isConfigured = roster.layers.some(({ config }) => config.agents.has(name));
    if (isConfigured || (row.installed && roster.builtIns.get(name)?.kind === 'cli'))
      rows.push(row);
  }
  return rows;
}

function mappedRow(spec: AgentSpec, seen: Observation, active: boolean, flags: Flags): RosterRow {
  const { effective } = seen;
  const model = effective.model ?? seen.ownSettings?.model;
  const effort = effective.effort ?? seen.ownSettings?.effort;
  const { family, company } = describeModel(model);
  const launched = spec.launch !== 'manual';
  return {
    agent: spec.id,
    adapter: spec.adapter,
    state: active ? 'active' : 'inactive',
    installed: seen.installed,
    model: model ?? UNKNOWN,
    model_family: family ?? UNKNOWN,
    model_company: company ?? UNKNOWN,
    effort: effort ?? UNKNOWN,
    speed: spec.values.speed ?? UNKNOWN,
    autonomous: effective.autonomous,
    status: statusOf({
      'not-installed': !seen.installed,
      'model-drift': spec.values.model !== undefined && spec.values.model !== model,
      'model-unbound': launched && model === undefined,
      'effort-unknown': launched && effort === undefined,
      'metadata-unknown': model !== undefined && (!family || !company),
      'model-from-config': model !== effective.model,
      'effort-from-config': effort !== effective.effort,
      'stale-snapshot': seen.stale,
      inactive: !active,
      ...flags,
    }),
  };
}

function unmappedRow(
  id: string,
  adapter: string | undefined,
  active: boolean,
  flags: Flags,
): RosterRow {
  return {
    agent: id,
    adapter: adapter ?? UNKNOWN,
    state: active ? 'active' : 'inactive',
    installed: false,
    model: UNKNOWN,
    model_family: UNKNOWN,
    model_company: UNKNOWN,
    effort: UNKNOWN,
    speed: UNKNOWN,
    autonomous: false,
    status: statusOf({ unmapped: true, inactive: !active, ...flags }),
  };
}

function statusOf(flags: Flags): RosterRow['status'] {
  const status = STATUSES.filter((name) => flags[name]);
  return status.length > 0 ? status : ['ok'];
}

/** Whether a file that is not committed overrides what the shared files say of this member. */
function isMasked(roster: Roster, { id, adapter, values }: AgentSpec): boolean {
  const layers = roster.layers.filter(({ layer }) => layer === 'machine' || layer === 'deck');
  const sharedAdapter = adapterOfMember({ ...roster, layers }, id) ?? adapter;
  const shared = resolveAgent({ ...roster, layers }, { id, adapter: sharedAdapter });
  const isOverridden = (key: 'model' | 'effort' | 'speed') =>
    (shared.sources[key]?.layer ?? 'built-in') !== 'built-in' && shared.values[key] !== values[key];
  return sharedAdapter !== adapter || (['model', 'effort', 'speed'] as const).some(isOverridden);
}
