import { oneLine, sha256 } from '../../text.js';
import type { Raised } from './context.js';
import type { FindingText } from './record.js';

/** What the machine learns of a finding. Its id is stable, and says nothing of its author. */
export function describeFinding(finding: FindingText, part: number, salt: string): Raised {
  const text = sha256(JSON.stringify(finding));
  return {
    id: `f${sha256(salt + text).slice(0, 6)}`,
    ...{ severity: finding.severity, text, identity: identityOf(finding), part },
    reproducible: finding.reproduction !== undefined,
  };
}

export function identityOf({ named, title }: Pick<FindingText, 'named' | 'title'>): string {
  return sha256(`${named}\n${oneLine(title).toLowerCase()}`).slice(0, 16);
}
