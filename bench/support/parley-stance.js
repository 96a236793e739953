import { prose } from './prose.js';

/** All agree on the design. The first review finds a defect, so the idea also goes through a fix-up. */
export function stanceIn({ kind, agent, round }) {
  const findings = kind === 'review' && round === 1 ? ['[MAJOR] Empty input crashes'] : [];
  return { findings, says: prose(300, agent) };
}
