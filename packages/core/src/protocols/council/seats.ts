/** A seat on the council: one point of view on the topic. */
export interface SeatDefinition {
  title: string;
  /** What the seat cares about. */
  lens: string;
  /** The id of the agent that holds it. Seats without one are assigned to the agents in turn. */
  agent?: string;
}

export interface Seat extends Required<SeatDefinition> {
  id: string;
}

/** The five seats of a council that is given none of its own. */
export const DEFAULT_SEATS: readonly SeatDefinition[] = [
  { title: 'Project Manager', lens: 'scope, timeline, feasibility, priorities and delivery risk' },
  { title: 'QA Engineer', lens: 'testability, edge cases, failure modes and quality assurance' },
  {
    title: 'Lead Developer',
    lens: 'architecture, implementation approach, technical trade-offs and maintainability',
  },
  {
    title: 'Product Designer',
    lens: 'user experience, interaction design, usability and product coherence',
  },
  {
    title: 'Domain Expert',
    lens: "correctness in the project's domain, industry conventions and fit for the problem",
  },
];

/** Assigns the seats to the agents in turn, and gives each seat a unique id. */
export function dealSeats(seats: readonly SeatDefinition[], agents: readonly string[]): Seat[] {
  const slugs = seats.map(({ title }) => slugOf(title));
  let dealt = 0;
  return seats.map(({ title, lens, agent }, index) => {
    const slug = slugOf(title);
    const unique = slug !== '' && slugs.indexOf(slug) === slugs.lastIndexOf(slug);
    return {
      // No slug holds a dot, so a numbered id cannot be another seat's.
      id: unique ? slug : `seat.${index + 1}`,
      title,
      lens,
      agent: agent ?? agents[dealt++ % agents.length] ?? '',
    };
  });
}

function slugOf(title: string): string {
  return (title.toLowerCase().match(/[a-z0-9]+/g) ?? []).join('-').slice(0, 40);
}
