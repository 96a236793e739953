import { isObject, UsageError } from '../../authoring.js';
import type { Host, Json, Subject } from '../../authoring.js';
import { SEVERITIES } from '../../findings/severity.js';
import { messageOf } from '../../text.js';
import type { Tracked } from './context.js';
import { describeFinding } from './finding.js';
import type { ReviewOptions } from './options.js';
import type { Piece } from './parts.js';
import { relocate } from './places.js';
import type { FindingText } from './record.js';
import type { ReviewFinding } from './result.js';
import { stands } from './status.js';

// What one review hands to the next, through `from` or a pull request's comments.

interface Remembered {
  id: string;
  raisedBy: string[];
  dismissed?: string;
  text: FindingText;
}

/**
 * The standing and the dismissed findings. `brief` leaves out reproductions, to fit in a comment.
 */
export function memoryOf(findings: readonly ReviewFinding[], { brief = false } = {}): Remembered[] {
  return findings
    .filter(({ status }) => stands(status) || status === 'dismissed')
    .map(({ id, raisedBy, dismissed, severity, title, reports, place, named }) => {
      const body = bodyOf({ reports });
      const reproduction = brief ? undefined : reports.find((it) => it.reproduction)?.reproduction;
      const text = { severity, title, body, fix: reports[0]?.fix, reproduction, place, named };
      return { id, raisedBy, dismissed, text };
    });
}

/**
 * The descriptions of a finding and of its duplicates, each once, so that the next check sees all.
 */
export function bodyOf({ reports }: Pick<ReviewFinding, 'reports'>): string {
  const bodies = [...new Set(reports.map(({ body }) => body))];
  return bodies
    .filter((body) => !bodies.some((it) => it !== body && it.includes(body)))
    .join('\n\n');
}

/**
 * The findings to check again: those of the parent run, and those in the pull request's comment.
 */
export async function earlierFindings(
  options: ReviewOptions,
  host: Host,
  subject: Subject,
  parts: Piece[][],
  ofParent: readonly ReviewFinding[] = [],
) {
  const warnings: string[] = [];
  const recalled =
    subject.request &&
    (await host.comments
      ?.recall(subject.request, options)
      .then(rememberedIn)
      .catch((error: unknown) => {
        // To post now would overwrite the comment, and lose the earlier findings that still stand.
        if (options.post) throw error;
        warnings.push(
          `Earlier reviews of this pull request could not be read: ${messageOf(error)}`,
        );
        return undefined;
      }));
  const byId = new Map([...(recalled ?? []), ...memoryOf(ofParent)].map((it) => [it.id, it]));

  const texts: string[] = [];
  const findings = [...byId.values()].map(({ id, raisedBy, dismissed, text: old }): Tracked => {
    const text = { ...old, place: old.place && relocate(subject, old.place) };
    const part = parts.findIndex((pieces) => pieces.some(({ path }) => path === old.named));
    texts.push(JSON.stringify(text));
    const raised = { ...describeFinding(text, Math.max(part, 0), ''), id };
    return {
      ...raised,
      raisedBy,
      earlier: true,
      verdicts: [],
      ...(dismissed !== undefined && { dismissed }),
    };
  });
  return { findings, texts, warnings };
}

/** Validates the findings that a comment holds, since people can edit it. */
function rememberedIn(memory: Json | undefined = []): Remembered[] {
  const entries: unknown = memory;
  if (Array.isArray(entries) && entries.every(isRemembered)) return entries;
  throw new UsageError(
    'DAMAGED_MEMORY',
    "The record of findings in Plenum's summary comment is damaged.",
    {
      next: 'Undo the edit to that comment, or delete the comment to start afresh.',
    },
  );
}

function isRemembered(entry: unknown): entry is Remembered {
  if (!isObject(entry) || !isObject(entry.text) || !Array.isArray(entry.raisedBy)) return false;
  const { id, raisedBy, dismissed = '' } = entry;
  const { severity, title, body, fix = '', named, place, reproduction } = entry.text;
  const areTexts = (...values: unknown[]) => values.every((it) => typeof it === 'string');
  return (
    typeof id === 'string' &&
    /^f[\w-]+$/.test(id) &&
    areTexts(dismissed, title, body, fix, named, ...(raisedBy as unknown[])) &&
    SEVERITIES.some((it) => it === severity) &&
    (place === null ||
      (isObject(place) && areTexts(place.file, place.code) && typeof place.line === 'number')) &&
    // A reproduction is a command to run, so one from a comment is never accepted.
    reproduction === undefined
  );
}
