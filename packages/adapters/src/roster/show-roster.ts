import { rosterRows, type AgentRecord, type AgentSpec, type RosterRow } from '@plenum/core';
import { isInstalled } from './build-agent.js';
import type { ProjectRoster } from './load-roster.js';
import { ownSettings, type OwnSettings } from './own-settings.js';
import { effectiveOf } from './program-settings.js';

export interface Showing {
  all?: boolean;
  /** The launch settings of the open ideas. */
  frozen?: readonly AgentRecord[];
}

/** The rows of `roster show`. It reads files and runs nothing. */
export function showRoster(
  roster: ProjectRoster,
  { all, frozen = [] }: Showing,
): Promise<RosterRow[]> {
  const observe = async (spec: AgentSpec) => {
    const effective = effectiveOf(spec);
    const differs = (record: AgentRecord, key: 'model' | 'effort') =>
      record[key] !== effective[key] && record[key] !== spec.values[key];
    return {
      installed: isInstalled(spec, roster),
      effective,
      ownSettings: await ownSettingsOf(spec, roster),
      stale: frozen.some(
        (record) =>
          record.id === spec.id && (differs(record, 'model') || differs(record, 'effort')),
      ),
    };
  };
  return rosterRows(roster, observe, all);
}

export function ownSettingsOf(
  spec: AgentSpec,
  { env }: ProjectRoster,
): Promise<OwnSettings | undefined> {
  return ownSettings(spec.adapter, effectiveOf(spec).model, env);
}
