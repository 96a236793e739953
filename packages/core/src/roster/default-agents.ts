import { resolveAgent, type AgentSpec } from './agent-spec.js';
import { modelFamily } from './model-family.js';
import { adapterNames, adapterOfMember, membershipOf, type Roster } from './roster.js';

export interface Headcount {
  /** Fewer agents than this cannot do the job. */
  least: number;
  /** How many to take when nobody has said who takes part. */
  most: number;
}

/** Who takes part if the user names nobody. There may be fewer than `least`. */
export function defaultNames(
  roster: Roster,
  { least, most }: Headcount,
  isReady: (spec: AgentSpec) => boolean,
): string[] {
  const { source, members } = membershipOf(roster);
  const active = members.flatMap(({ id, active }) => (active ? id : []));
  if (source === 'deck' || source === 'table') return active;

  const specsOf = (ids: readonly string[]) =>
    ids.flatMap((id) => {
      const adapter = adapterOfMember(roster, id);
      return adapter === undefined ? [] : resolveAgent(roster, { id, adapter });
    });
  const canTakePart = (spec: AgentSpec) => spec.launch !== 'manual' && isReady(spec);
  const inherited = specsOf(active).filter(canTakePart);
  if (inherited.length >= least) return mostDiverse(inherited, least, most);

  // A retired member's CLI does not come back under its adapter's name.
  const spokenFor = new Set(specsOf(members.map(({ id }) => id)).map(({ adapter }) => adapter));
  const discovered = specsOf(adapterNames(roster).filter((name) => !spokenFor.has(name)));
  return mostDiverse([...inherited, ...discovered.filter(canTakePart)], least, most);
}

/** One agent of each family, and a second of any family only to make up the number. */
function mostDiverse(specs: readonly AgentSpec[], least: number, most: number): string[] {
  const families = specs.map((spec) => modelFamily(spec.values.model, spec.adapter));
  const firsts = specs.filter((_, index) => {
    const family = families[index];
    return family === undefined || families.indexOf(family) === index;
  });
  const seconds = specs.filter((spec) => !firsts.includes(spec));
  const count = Math.min(most, Math.max(least, firsts.length));
  return [...firsts, ...seconds].slice(0, count).map(({ id }) => id);
}
