import type { DefaultsConfig } from './toml-config.js';
import { layered, type Layer, type LayerName, type Source } from './layers.js';
import type { TableMember } from './roster-table.js';

/** An adapter that needs no configuration. */
export interface BuiltInAdapter {
  kind: 'cli' | 'api' | 'manual';
  commands?: readonly string[];
  /**
   * The efforts that it takes, weakest first. Empty if it takes none, and absent if it takes any.
   */
  efforts?: readonly string[];
  /** Each of these sequences of arguments lets the CLI write unattended. */
  writeFlags?: readonly (readonly string[])[];
}

/** All that is known of a project's agents. */
export interface Roster {
  builtIns: ReadonlyMap<string, BuiltInAdapter>;
  /** From lowest to highest. */
  layers: readonly Layer[];
  /** The rows of the table in `COOPERATION.md`. */
  table: readonly TableMember[];
  /** The speed that the user chose for every agent of one run. */
  speed?: DefaultsConfig['speed'];
}

export interface Membership {
  /** The one place that says who is a member. */
  source: 'deck' | 'table' | 'machine' | 'none';
  members: readonly { id: string; active: boolean }[];
}

/** Local files and the environment may change a member's settings, but never who deliberates. */
export function membershipOf(roster: Roster): Membership {
  const declaredIn = (name: LayerName) =>
    [...(layerOf(roster, name)?.config.roster ?? [])].map(([id, { active = true }]) => ({
      id,
      active,
    }));
  const candidates: Membership[] = [
    { source: 'deck', members: declaredIn('deck') },
    { source: 'table', members: roster.table },
    { source: 'machine', members: declaredIn('machine') },
  ];
  return candidates.find(({ members }) => members.length > 0) ?? { source: 'none', members: [] };
}

export function layerOf({ layers }: Roster, name: LayerName): Layer | undefined {
  return layers.find(({ layer }) => layer === name);
}

/** The built-in adapters, and then those that the configuration describes. */
export function adapterNames({ builtIns, layers }: Roster): string[] {
  const configured = layers.flatMap(({ config }) =>
    [...config.agents].flatMap(([name, { commands, baseUrl, launchMode }]) =>
      (commands ?? baseUrl) || isHandedIn(launchMode) ? name : [],
    ),
  );
  return [...new Set([...builtIns.keys(), ...configured])];
}

/** The adapter of a roster id, or `undefined` if nothing says what it is. */
export function adapterOfMember(roster: Roster, id: string): string | undefined {
  const { adapter, launchMode } = layered(roster.layers, (config) => config.roster.get(id)).values;
  if (adapter !== undefined) return adapter;
  if (adapterNames(roster).includes(id)) return id;
  return isHandedIn(launchMode) ? 'manual' : undefined;
}

/** Whether someone hands in this agent's replies, instead of Plenum launching it. */
export function isHandedIn(launchMode: string | undefined): boolean {
  return launchMode === 'manual' || launchMode === 'interactive';
}

/** The roster without the files that are not committed. */
export function committedOnly(roster: Roster): Roster {
  const layers = roster.layers.filter(({ layer }) => layer === 'machine' || layer === 'deck');
  return { ...roster, layers };
}

export function adapterSource({ layers }: Roster, id: string): Source | undefined {
  return layered(layers, (config) => config.roster.get(id)).sources.adapter;
}

export function defaultsOf({ layers }: Roster): DefaultsConfig {
  return layered(layers, (config) => config.defaults).values;
}

/** The `[rosters.<name>]` presets. */
export function presetsOf({ layers }: Roster): Map<string, readonly string[]> {
  return new Map(layers.flatMap(({ config }) => [...config.rosters]));
}
