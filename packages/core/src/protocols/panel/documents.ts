import type { Pause, RunDocument, Verification } from '../../authoring.js';
import { asWritten, normalizeText } from '../../text.js';
import { markdownOf, UNFINISHED } from './markdown.js';
import type { PanelScope } from './record.js';
import { outcomeOf } from './result.js';

export const DOCUMENT = 'panel.md';

/** Also written at a pause, so that the answers can be read even if the comparer failed. */
export async function documents(scope: PanelScope, pause?: Pause): Promise<RunDocument[]> {
  const text = markdownOf(await outcomeOf(scope), !pause);
  // A paused run must not overwrite the result of a finished one.
  const spares = (existing: string) =>
    Boolean(pause) && existing.startsWith('# Panel\n') && !existing.includes(`\n**${UNFINISHED}`);
  return [{ name: DOCUMENT, text, isOutput: true, spares }];
}

/** Checks the markdown in the run's folder against the stored answers. */
export async function verify(scope: PanelScope): Promise<Partial<Verification>> {
  const outcome = await outcomeOf(scope);
  if (scope.snapshot.status !== 'done') return {};
  const file = scope.ports.fileOf(DOCUMENT);
  const written = file === null ? undefined : await scope.ports.read(file);
  const differs =
    file !== null &&
    written !== undefined &&
    normalizeText(written) !== asWritten(markdownOf(outcome));
  return {
    outcome: outcome.status,
    violations: differs ? [{ file, message: 'It is not what the panel answered.' }] : [],
  };
}
