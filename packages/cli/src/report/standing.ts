// What a report says of a run's standing, in either format.
import path from 'node:path';
import type { Digest, RunReport } from '@plenum/adapters/library';
import { inlineText, paragraphs } from '@plenum/core/text';
import { formatPhase } from '../views/format.js';

export function unfinished({ status, calls }: RunReport): NonNullable<Digest['outcome']> {
  const { questions, owed, runner } = status;
  const waits = owed.map(({ agent, kind, round }) => {
    const last = calls.findLast(
      (it) => it.agent === agent && it.kind === kind && it.round === round,
    );
    return inlineText(`${agent} (${kind}${last?.failure ? `, failed: ${last.failure}` : ''})`);
  });
  return {
    label: `${runner === null ? 'Paused' : 'Running'}: ${formatPhase(status)}`,
    tone: 'reserved',
    summary: paragraphs(
      'The run has not ended.',
      ...questions.map(({ text }) => `**It waits for the user.** ${inlineText(text)}`),
      waits.length > 0 && `**Turns are owed by** ${[...new Set(waits)].join(', ')}.`,
    ),
  };
}

/** A note as one line. Reports are shared, so paths are relative to the project. */
export function wording(
  { file, message }: { file?: string; message: string },
  root: string,
): string {
  return (file === undefined ? message : `${file}: ${message}`).replaceAll(root + path.sep, '');
}

export function caveatsOf({ caveats, verification }: RunReport, root: string): string[] {
  return [...new Set([...caveats, ...verification.warnings.map((note) => wording(note, root))])];
}

export function scriptedNotice({ agents }: RunReport): string | false {
  const scripted = agents.filter(({ adapter, model }) => [adapter, model].includes('scripted'));
  const who = scripted.length === agents.length ? 'The agents' : 'Some agents';
  return scripted.length > 0 && `${who} in this run are scripted programs, not language models.`;
}
