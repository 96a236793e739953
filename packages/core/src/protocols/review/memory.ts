import { isObject, readParent } from '../../authoring.js';
import type { Host, Json, Subject } from '../../authoring.js';
import { SEVERITIES } from '../../findings/severity.js';
import { messageOf } from '../../text.js';
import type { Tracked } from './context.js';
import { describeFinding } from './finding.js';
import { invalid, type ReviewOptions } from './options.js';
import type { Piece } from './parts.js';
import { placeAgain } from './places.js';
import type { FindingText } from './record.js';
import type { ReviewFinding, ReviewOutcome } from './result.js';
import { stands } from './status.js';

// What one review hands to the next, through `from` or a pull request's comments.

interface Remembered {
  id: string;
  raisedBy: string[];
  dismissed?: string;
  text: FindingText;
}

/** The standing and the dismissed findings. A comment has no room for reproductions. */
export function memoryOf(findings: readonly ReviewFinding[], { brief = false } = {}): Remembered[] {
  return findings
    .filter(({ status }) => stands(status) || status === 'dismissed')
    .map(({ id, raisedBy, dismissed, severity, title, reports, place, named }) => {
      // Every duplicate's words go along, so that the next check judges them all.
      const body = [...new Set(reports.map((it) => it.body))].join('\n\n');
      const reproduction = brief ? undefined : reports.find((it) => it.reproduction)?.reproduction;
      const text = { severity, title, body, fix: reports[0]?.fix, reproduction, place, named };
      return { id, raisedBy, dismissed, text };
    });
}

export async function earlierFindings(
  options: ReviewOptions,
  host: Host,
  subject: Subject,
  parts: Piece[][],
) {
  const warnings: string[] = [];
  const parent = options.from === undefined ? undefined : await readParent(options.from, options);
  if (parent && parent.protocol !== 'review') {
    throw invalid(
      `A review follows on from a review, not from a ${parent.protocol}.`,
      'Name an earlier review.',
    );
  }
  const recalled =
    subject.request &&
    (await host.comments?.recall(subject.request, options).catch((error: unknown) => {
      // Posting without it would close the comments on findings that still stand.
      if (options.post) throw error;
      warnings.push(`Earlier reviews of this pull request could not be read: ${messageOf(error)}`);
      return undefined;
    }));
  const given = parent ? memoryOf((parent.result as unknown as ReviewOutcome).findings) : [];
  const byId = new Map([...rememberedIn(recalled), ...given].map((it) => [it.id, it]));

  const texts: string[] = [];
  const findings = [...byId.values()].map(({ id, raisedBy, dismissed, text: old }): Tracked => {
    const text = { ...old, place: old.place && placeAgain(subject, old.place) };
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
  return { findings, texts, warnings, parent: parent?.reference ?? null };
}

function rememberedIn(memory: Json | undefined): Remembered[] {
  const isRemembered = (entry: unknown): entry is Remembered =>
    isObject(entry) &&
    typeof entry.id === 'string' &&
    Array.isArray(entry.raisedBy) &&
    isObject(entry.text) &&
    SEVERITIES.some((severity) => severity === (entry.text as Partial<FindingText>).severity) &&
    ['title', 'body', 'named'].every(
      (key) => typeof (entry.text as Record<string, unknown>)[key] === 'string',
    );
  return Array.isArray(memory) ? (memory as unknown[]).filter(isRemembered) : [];
}
