import type { Log, Result } from 'sarif';
import { SEVERITIES, type Severity } from '../../findings/severity.js';
import { descriptionOf, statusLabel } from './markdown.js';
import type { ReviewFinding, ReviewOutcome } from './result.js';
import { stands } from './status.js';

const LEVELS: Record<Severity, Result.level> = {
  CRITICAL: 'error',
  MAJOR: 'error',
  MINOR: 'warning',
  NIT: 'note',
};

/** The standing findings, and the dismissed ones as suppressed. */
export function sarifOf(outcome: ReviewOutcome): string {
  const { findings, files, missing } = outcome;
  const rules = SEVERITIES.map((severity) => ({
    id: ruleOf(severity),
    shortDescription: { text: `A ${severity.toLowerCase()} finding of a review` },
    defaultConfiguration: { level: LEVELS[severity] },
  }));
  const results = findings.filter(({ status }) => stands(status) || status === 'dismissed');
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Plenum', rules } },
        invocations: [{ executionSuccessful: missing.length === 0 && files.length > 0 }],
        results: results.map((finding) => resultOf(finding, files[0] ?? finding.named)),
      },
    ],
  };
  return `${JSON.stringify(log, null, 2)}\n`;
}

const ruleOf = (severity: Severity): string => `plenum/${severity.toLowerCase()}`;

/**
 * Code scanning refuses a result without a location, so a finding without one gets the first file.
 */
function resultOf(finding: ReviewFinding, firstFile: string): Result {
  const { id, status, severity, title, place, raisedBy, evidence, dismissed } = finding;
  const uri = (place?.file ?? firstFile)
    .split('/')
    .map((part) => encodeURIComponent(part.replace(/\p{Cs}/gu, '_')))
    .join('/');
  const where = place
    ? place.side === 'base'
      ? ` On the removed line ${place.line}.`
      : ''
    : ' It has no place.';
  // Brackets would make a link of a model's words, and braces a placeholder.
  const text = `${title}\n\n${descriptionOf(finding)}\n\n(${statusLabel(finding)}.${where})`
    .replace(/[[\]\\]/g, '\\$&')
    .replace(/[{}]/g, '$&$&');
  return {
    ruleId: ruleOf(severity),
    level: LEVELS[severity],
    message: { text },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri },
          region: { startLine: place?.side === 'head' ? place.line : 1 },
        },
      },
    ],
    partialFingerprints: { 'plenum/v1': finding.fingerprint },
    // The standard wants this list on every result or on none.
    suppressions: dismissed === undefined ? [] : [{ kind: 'external', justification: dismissed }],
    properties: { id, status, severity, evidence, raisedBy },
  };
}
