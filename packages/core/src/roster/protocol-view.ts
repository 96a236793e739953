import type { TransportName } from '../parley/ports.js';
import { rosterTableIn, withRosterTable } from './roster-table.js';

export const TRANSPORTS: readonly TransportName[] = ['local-dir', 'github-pr', 'gitlab-mr'];

/** The header lines that belong to a deck, and not to the protocol. */
const OWN_FIELDS = ['Workspace', 'Transport', 'Created'];

export interface ProtocolView {
  text: string;
  /** The deck's lines that the new text lacks. Meaning can be lost where no line is. */
  dropped: string[];
}

/** A deck's `COOPERATION.md` from a release, keeping the deck's own header and roster table. */
export function renderProtocol(release: string, current: string): ProtocolView {
  const headed = OWN_FIELDS.reduce((text, name) => {
    const own = fieldLine(name).exec(current)?.[0];
    return own === undefined ? text : withFieldLine(text, name, own);
  }, release);
  const table = rosterTableIn(current);
  const text = table === undefined ? headed : withRosterTable(headed, table);
  return { text, dropped: linesMissing(current, text) };
}

/** The transport that the header names. A template that lists all three names none. */
export function transportIn(protocol: string): TransportName | undefined {
  const value = /^\*\*Transport:\*\*\s*`?([\w-]+)/m.exec(protocol)?.[1];
  return TRANSPORTS.find((name) => name === value);
}

export function withTransport(protocol: string, transport: TransportName): string {
  return withFieldLine(protocol, 'Transport', `**Transport:** \`${transport}\``);
}

/** The lines of `text`, blank ones aside, that `other` has not, or has less often. */
export function linesMissing(text: string, other: string): string[] {
  const counts = new Map<string, number>();
  for (const line of other.split('\n')) counts.set(line, (counts.get(line) ?? 0) + 1);
  return text.split('\n').filter((line) => {
    const left = counts.get(line) ?? 0;
    counts.set(line, left - 1);
    return left <= 0 && line.trim() !== '';
  });
}

function fieldLine(name: string): RegExp {
  return new RegExp(`^\\*\\*${name}:\\*\\*.*$`, 'm');
}

/** A field that the text lacks goes under its title. */
function withFieldLine(text: string, name: string, line: string): string {
  if (fieldLine(name).test(text)) return text.replace(fieldLine(name), () => line);
  return text.replace(/^(?:# .*\n+)?/, (title) => `${title}${line}\n\n`);
}
