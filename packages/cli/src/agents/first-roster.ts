import { agentsNamed, availableSpecs, defaultSpecs, membershipOf } from '@plenum/adapters/internal';
import { migratedMembers, modelsOf, resolveAgent } from '@plenum/adapters/internal';
import { withoutDeckMembers, type AgentSpec, type MemberChange } from '@plenum/adapters/internal';
import type { ProjectRoster } from '@plenum/adapters/internal';
import { UsageError } from '@plenum/adapters/library';
import type { Context } from '../shell/context.js';

export type Candidates = ReturnType<typeof candidatesFor>;

/** `offered` is everyone who could be a member. `usual` replaces the installed CLIs as the proposal. */
export function candidatesFor(
  roster: ProjectRoster,
  names?: readonly string[],
  usual?: AgentSpec[],
) {
  if (names) {
    // The same names must give the same ids, also once those ids are members.
    const ids = names.map((name) => name.replace(/:.*/, ''));
    const fresh = withoutDeckMembers(roster, ids);
    const named = agentsNamed(fresh, names).map((choice) => resolveAgent(roster, choice));
    return { offered: named, proposed: named };
  }
  const offered = availableSpecs(roster);
  const proposed = usual ?? defaultSpecs(roster, { least: 2, most: 4 });
  const others = offered.filter(({ id }) => !proposed.some((spec) => spec.id === id));
  return { offered: [...proposed, ...others], proposed };
}

/** What the user would get by pressing Enter at every question. */
export async function defaultMember(context: Context, roster: ProjectRoster, spec: AgentSpec) {
  const { model } = spec.values;
  if (spec.launch === 'api' && model === undefined) {
    throw new UsageError('MODEL_REQUIRED', `${spec.id} is a model API, and has no model.`, {
      next: `Name it as ${spec.adapter}:MODEL.`,
    });
  }
  const listed = model && !spec.sources.effort ? await modelsOf(spec, roster, context.signal) : [];
  const effort = defaultEffort(spec, effortsFor(spec, listed, model));
  return memberOf(roster, spec, { model, effort });
}

/** Weakest first: those that the CLI lists for the model, or else those that it always takes. */
export function effortsFor(
  spec: AgentSpec,
  listed: Awaited<ReturnType<typeof modelsOf>>,
  model: string | undefined,
): readonly string[] {
  const own = listed.find(({ id }) => id === model)?.efforts;
  if (spec.launch !== 'preset') return [];
  return own?.length ? own : (spec.builtIn?.efforts ?? []);
}

/** A configured effort, even `cli-default`, is the user's choice. Otherwise the strongest. */
export function defaultEffort(spec: AgentSpec, efforts: readonly string[]): string | undefined {
  return spec.sources.effort && spec.sources.effort.layer !== 'built-in'
    ? spec.values.effort
    : efforts.at(-1);
}

/** A member's entry in the deck's roster, without the values that it inherits anyway. */
export function memberOf(
  roster: ProjectRoster,
  { id, adapter }: AgentSpec,
  picks: { model: string | undefined; effort: string | undefined },
): MemberChange {
  const { values } = resolveAgent(roster, { id, adapter });
  const own = (key: 'model' | 'effort') =>
    picks[key] === values[key] ? undefined : (picks[key] ?? 'cli-default');
  return { id, fields: { adapter, model: own('model'), effort: own('effort'), active: null } };
}

/** The deck's members who were not chosen again. They keep their rows. */
export function retiring(roster: ProjectRoster, chosen: readonly MemberChange[]): MemberChange[] {
  const { source, members } = membershipOf(roster);
  const declared =
    source === 'table' ? migratedMembers(roster) : members.map(({ id }) => ({ id, fields: {} }));
  return (source === 'machine' ? [] : declared)
    .filter(({ id }) => !chosen.some((member) => member.id === id))
    .map(({ id, fields }) => ({ id, fields: { ...fields, active: false } }));
}
