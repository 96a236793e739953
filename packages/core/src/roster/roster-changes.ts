import { UsageError } from '../engine/errors.js';
import { layered } from './layers.js';
import type { TableMember } from './roster-table.js';
import { adapterNames, adapterOfMember, committedOnly, layerOf, membershipOf } from './roster.js';
import type { Roster } from './roster.js';

/** Keys to set under `[roster.<id>]`. A key whose value is `null` is removed. */
export interface MemberChange {
  id: string;
  fields: Readonly<Record<string, string | boolean | null | undefined>>;
}

/**
 * What a deck's member can inherit from the machine's configuration. `adapter` must stay in the
 * deck, or the deck would work on this machine only.
 */
const INHERITED = ['model', 'effort', 'speed'] as const;

/** The roster as it is in a project without a deck. */
export function machineOnly<TRoster extends Roster>(roster: TRoster): TRoster {
  return { ...roster, layers: roster.layers.filter(({ layer }) => layer === 'machine'), table: [] };
}

/** The roster as if the deck declared only those of its members that are in `kept`, all active. */
export function withoutDeckMembers(roster: Roster, kept: readonly string[]): Roster {
  const layers = roster.layers.map((layer) => {
    if (layer.layer !== 'deck') return layer;
    const members = [...layer.config.roster]
      .filter(([id]) => kept.includes(id))
      .map(([id, member]) => [id, { ...member, active: true }] as const);
    return { ...layer, config: { ...layer.config, roster: new Map(members) } };
  });
  return { ...roster, layers, table: [] };
}

/** Describes each change of membership between two rosters. */
export function membershipChanges(before: Roster, after: Roster): string[] {
  const states = (roster: Roster) =>
    new Map(membershipOf(roster).members.map(({ id, active }) => [id, active]));
  const [was, is] = [states(before), states(after)];
  return [...new Set([...is.keys(), ...was.keys()])].flatMap((id) => {
    if (was.get(id) === is.get(id)) return [];
    if (!was.has(id)) return `${id} becomes ${is.get(id) ? 'a' : 'an inactive'} member`;
    if (!is.has(id)) return `${id} stops being a member, since the deck now declares its own`;
    return `${id} is ${is.get(id) ? 'revived' : 'retired'}`;
  });
}

/** The deck's values that override the machine's. `keep` holds `AGENT.FIELD` tokens. */
export function overridesOf(roster: Roster, keep: readonly string[]) {
  const deck = [...(layerOf(roster, 'deck')?.config.roster ?? [])];
  const machine = layerOf(roster, 'machine')?.config.roster;
  const tokens = deck.flatMap(([id, member]) =>
    [...INHERITED, 'adapter' as const].flatMap((field) => (member[field] ? `${id}.${field}` : [])),
  );
  const stray = keep.find((token) => !tokens.includes(token));
  if (stray !== undefined) {
    throw new UsageError('UNKNOWN_OVERRIDE', `--keep ${stray} matches no override of the deck.`, {
      next: tokens.length > 0 ? `The deck sets: ${tokens.join(', ')}.` : 'Leave out --keep.',
    });
  }
  return deck.flatMap(([id, member]) => {
    const base = machine?.get(id) ?? {};
    // The machine's entry is for another adapter, so its settings cannot be inherited.
    if (member.adapter && base.adapter && member.adapter !== base.adapter) return [];
    return INHERITED.flatMap((field) => {
      const [own, inherited] = [member[field], base[field]];
      const kept = keep.includes(`${id}.${field}`);
      return own && inherited ? { id, field, deck: own, machine: inherited, kept } : [];
    });
  });
}

/**
 * The members as `COOPERATION.md` shows them. Local files, which are not committed, are ignored.
 */
export function tableMembers(roster: Roster): TableMember[] {
  const shared = committedOnly(roster);
  return membershipOf(roster).members.map(({ id, active }) => {
    const { workspace, role } = layered(shared.layers, (config) => config.roster.get(id)).values;
    return { id, active, workspace, role, adapter: adapterOfMember(shared, id) };
  });
}

/** Converts a hand-written roster table into entries for `agents.toml`. */
export function migratedMembers(roster: Roster): MemberChange[] {
  const adapters = adapterNames(roster);
  return roster.table.map(({ id, active, adapter: listed, workspace, role }) => {
    const guesses = [listed, id.replace(/-\d+$/, '')];
    const adapter = adapterOfMember(roster, id) ?? adapters.find((name) => guesses.includes(name));
    const fields = { adapter, active: active && undefined, workspace_dir: workspace, role };
    return { id, fields };
  });
}
