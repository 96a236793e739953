import type { Pause, RunDocument, Verification } from '../../authoring.js';
import { asWritten, normalizeText, shellWord } from '../../text.js';
import { markdownOf } from './markdown.js';
import type { ReviewScope } from './record.js';
import { outcomeOf, type ReviewOutcome } from './result.js';
import { sarifOf } from './sarif.js';

const UNFINISHED = '**The review is not finished.';

/** At a pause only the markdown is written: a tool would take SARIF without results for a clean review. */
export async function documents(scope: ReviewScope, pause?: Pause): Promise<RunDocument[]> {
  const outcome = await outcomeOf(scope);
  const isFinished = !pause || scope.snapshot.matches('reporting');
  // An unfinished review must not overwrite a finished one.
  const spares = (existing: string) =>
    !isFinished && existing.startsWith('# Review of') && !existing.includes(UNFINISHED);
  const markdown = {
    name: 'review.md',
    text: markdownOf(outcome, isFinished),
    isOutput: true,
    spares,
  };
  const { sarif: file } = scope.ports.input;
  const sarif = isFinished && file !== null ? [{ file, text: sarifOf(outcome) }] : [];
  return [markdown, ...sarif, ...reproductionsOf(outcome)];
}

/** Each reproduction as files that the user can keep as a test. */
function reproductionsOf({ findings }: ReviewOutcome): RunDocument[] {
  return findings
    .flatMap(({ reports }) => reports)
    .flatMap(({ id, reproduction }) => {
      if (!reproduction) return [];
      const { files, command, patch } = reproduction;
      const script = `#!/bin/sh\n# A model wrote this. Read it, copy files/ into the project, and run it there.\nexec sh -c ${shellWord(command)}\n`;
      // A model may give both `a` and `a/b` as files. Only one can be written, so `a` is skipped.
      const writable = files.filter(
        ({ path }) => !files.some((other) => other.path.startsWith(`${path}/`)),
      );
      return [
        { name: 'run.sh', text: script },
        ...(patch ? [{ name: 'fix.patch', text: patch }] : []),
        ...writable.map(({ path, content }) => ({ name: `files/${path}`, text: content })),
      ].map(({ name, text }) => ({ name: `reproductions/${id}/${name}`, text }));
    });
}

/** Checks the markdown in the run's folder against the stored findings. */
export async function verify(scope: ReviewScope): Promise<Partial<Verification>> {
  const outcome = await outcomeOf(scope);
  if (scope.snapshot.status !== 'done') return {};
  const file = scope.ports.fileOf('review.md');
  const written = file === null ? undefined : await scope.ports.read(file);
  const differs =
    file !== null &&
    written !== undefined &&
    normalizeText(written) !== normalizeText(asWritten(markdownOf(outcome)));
  return {
    outcome: outcome.status,
    violations: differs ? [{ file, message: 'It is not what the reviewers found.' }] : [],
  };
}
