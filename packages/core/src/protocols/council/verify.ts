import { normalizeText } from '../../documents/text.js';
import type { Verification } from '../../runtime/run-handle.js';
import { phaseOf, type CouncilSnapshot } from './machine.js';
import { areMinutesOf, outcomeIn, readCouncilOutcome, withoutWording } from './minutes.js';
import type { CouncilScope } from './record.js';

/** Holds the saved minutes to what the seats agreed to. */
export async function verify(scope: CouncilScope): Promise<Partial<Verification>> {
  const { snapshot, context, ports } = scope;
  const agreed = snapshot.status === 'done' ? await readCouncilOutcome(scope) : undefined;
  const { violations, warnings }: Omit<Verification, 'outcome'> = { violations: [], warnings: [] };
  const outcomes = agreed ? [agreed.summary, withoutWording(agreed.summary)] : [undefined];

  for (const file of [ports.fileOf('minutes.md'), ports.output].filter((it) => it !== null)) {
    const text = normalizeText((await ports.read(file)) ?? '');
    // A later council may have written over the shared file, but not over the run's own.
    const isOurs = file !== ports.output || text.includes(context.document?.hash ?? '\0');
    if (isOurs && text !== '' && !outcomes.some((it) => it?.trim() === outcomeIn(text))) {
      violations.push({ file, message: 'Its outcome is not what the seats agreed to.' });
    } else if (agreed && !(await areMinutesOf(scope, text))) {
      warnings.push({ file, message: 'It is missing, or was changed after the run.' });
    }
  }
  const unfinished = `unfinished: ${phaseOf(snapshot as CouncilSnapshot).phase}, round ${context.round}`;
  const finished = agreed?.dissent ? 'not unanimous' : 'consensus';
  return { outcome: agreed ? finished : unfinished, violations, warnings };
}
