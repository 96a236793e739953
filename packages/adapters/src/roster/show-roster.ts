import { adapterNames, adapterOfMember, committedOnly, describeModel } from '@plenum/core';
import { membershipOf, resolveAgent, type AgentRecord, type AgentSpec } from '@plenum/core';
import { isInstalled } from './build-agent.js';
import type { ProjectRoster } from './load-roster.js';
import { ownSettingsOf } from './own-settings.js';
import { effectiveOf } from './program-settings.js';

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

/** What is known of an agent. It is empty for one without an adapter. */
type Known = Partial<Awaited<ReturnType<typeof observe>>>;

export type RosterRow = ReturnType<typeof rowOf>;

interface ShowOptions {
  /** Also lists the adapters that no member uses, if they are installed or configured. */
  all?: boolean;
  /** The launch settings of the open ideas. */
  frozen?: readonly AgentRecord[];
}

const UNKNOWN = 'unknown';

/** The rows of `roster show`. It reads files and runs nothing. */
export async function showRoster(roster: ProjectRoster, { all, frozen = [] }: ShowOptions) {
  const { source, members } = membershipOf(roster);
  const origin = { 'legacy-roster': source === 'table', 'inherited-roster': source === 'machine' };
  const adapters = adapterNames(roster);
  const describe = async (id: string, active: boolean, flags: Flags) => {
    const adapter = adapterOfMember(roster, id);
    if (adapter === undefined || !adapters.includes(adapter))
      return rowOf(id, active, { unmapped: true, ...flags }, { adapter });
    const spec = resolveAgent(roster, { id, adapter });
    return rowOf(id, active, flags, await observe(spec, roster, frozen));
  };
  const rows = await Promise.all(members.map(({ id, active }) => describe(id, active, origin)));
  for (const { id } of roster.table) {
    if (members.some((member) => member.id === id)) continue;
    rows.push(rowOf(id, false, { unmapped: true, 'section2-only': true, inactive: false }, {}));
  }
  for (const name of all ? adapters : []) {
    if (rows.some(({ agent, adapter }) => agent === name || adapter === name)) continue;
    const row = await describe(name, false, { 'not-in-roster': true, inactive: false });
    const isConfigured = roster.layers.some(({ config }) => config.agents.has(name));
    if (isConfigured || (row.installed && roster.builtIns.get(name)?.kind === 'cli'))
      rows.push(row);
  }
  return rows;
}

function rowOf(agent: string, active: boolean, given: Flags, known: Known) {
  const flags: Flags = { ...known.flags, inactive: !active, ...given };
  const status = STATUSES.filter((name) => flags[name]);
  return {
    agent,
    adapter: known.adapter ?? UNKNOWN,
    state: active ? 'active' : 'inactive',
    installed: known.installed ?? false,
    model: known.model ?? UNKNOWN,
    model_family: known.family ?? UNKNOWN,
    model_company: known.company ?? UNKNOWN,
    effort: known.effort ?? UNKNOWN,
    speed: known.speed ?? UNKNOWN,
    autonomous: known.autonomous ?? false,
    status: status.length > 0 ? status : ['ok'],
  };
}

async function observe(spec: AgentSpec, roster: ProjectRoster, frozen: readonly AgentRecord[]) {
  const { id, adapter, values } = spec;
  const { speed } = values;
  const effective = effectiveOf(spec);
  const own = await ownSettingsOf(spec, roster);
  const { model = own?.model, effort = own?.effort, autonomous } = effective;
  const { family, company } = describeModel(model);
  const installed = isInstalled(spec, roster);
  const launched = spec.launch !== 'manual';
  const isStale = (record: AgentRecord) =>
    (['model', 'effort'] as const).some(
      (key) => record[key] !== effective[key] && record[key] !== values[key],
    );
  const flags: Flags = {
    'not-installed': !installed,
    'model-drift': values.model !== undefined && values.model !== model,
    'model-unbound': launched && model === undefined,
    'effort-unknown': launched && effort === undefined,
    'metadata-unknown': model !== undefined && (!family || !company),
    'model-from-config': model !== effective.model,
    'effort-from-config': effort !== effective.effort,
    'masked-by-env': isMasked(roster, spec),
    'stale-snapshot': frozen.some((record) => record.id === id && isStale(record)),
  };
  return { adapter, installed, model, family, company, effort, speed, autonomous, flags };
}

/** Whether a file that is not committed overrides what the shared files say of this member. */
function isMasked(roster: ProjectRoster, { id, adapter, values }: AgentSpec): boolean {
  const committed = committedOnly(roster);
  const shared = resolveAgent(committed, {
    id,
    adapter: adapterOfMember(committed, id) ?? adapter,
  });
  const isOverridden = (key: 'model' | 'effort' | 'speed') =>
    (shared.sources[key]?.layer ?? 'built-in') !== 'built-in' && shared.values[key] !== values[key];
  return shared.adapter !== adapter || (['model', 'effort', 'speed'] as const).some(isOverridden);
}
