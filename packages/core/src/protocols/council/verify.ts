import { asWritten, normalizeText } from '../../documents/text.js';
import type { Verification } from '../../runtime/run-handle.js';
import { phaseOf, type CouncilSnapshot } from './machine.js';
import { areMinutesOf, outcomeIn, outcomeOf, withoutWording } from './minutes.js';
import { readProceedings } from './proceedings.js';
import type { CouncilScope } from './record.js';

/** Checks that the saved minutes say what the seats agreed to. */
export async function verify(scope: CouncilScope): Promise<Partial<Verification>> {
  const { snapshot, context, ports } = scope;
  const done = snapshot.status === 'done' ? await readProceedings(scope) : undefined;
  const agreed = done && outcomeOf(done);
  const { violations, warnings }: Omit<Verification, 'outcome'> = { violations: [], warnings: [] };
  const outcomes = agreed ? [agreed.summary, withoutWording(agreed.summary)] : [undefined];

  for (const file of [ports.fileOf('minutes.md'), ports.output].filter((it) => it !== null)) {
    const text = normalizeText((await ports.read(file)) ?? '');
    // A later council may have overwritten the output file, but never the copy in the run's folder.
    const isOurs = file !== ports.output || text.includes(context.document?.hash ?? '\0');
    if (
      isOurs &&
      text !== '' &&
      !outcomes.some((it) => (it && asWritten(it.trim())) === outcomeIn(text))
    ) {
      violations.push({ file, message: 'Its outcome is not what the seats agreed to.' });
    } else if (done && !areMinutesOf(done, text)) {
      warnings.push({ file, message: 'It is missing, or was changed after the run.' });
    }
  }
  const unfinished = `unfinished: ${phaseOf(snapshot as CouncilSnapshot).phase}, round ${context.round}`;
  return { outcome: agreed?.verdict.toLowerCase() ?? unfinished, violations, warnings };
}
