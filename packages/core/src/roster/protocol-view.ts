import { outline } from '../documents/markdown.js';
import { normalizeText, oneLine } from '../documents/text.js';
import { UsageError } from '../engine/errors.js';
import type { TransportName } from '../protocols/parley/ports.js';
import { rosterTableIn, withRosterTable } from './roster-table.js';

/** The header lines that belong to a deck, and not to the protocol. */
const OWN_FIELDS = ['Workspace', 'Transport', 'Created'];

type Known = readonly TransportName[];

interface Line {
  text: string;
  number: number;
}

/**
 * Builds a deck's `COOPERATION.md` from a release, keeping the deck's own header and roster table.
 * `dropped` lists the lines that this loses, although meaning can change without any.
 */
export function renderProtocol(release: string, current: string) {
  const headed = OWN_FIELDS.reduce((text, name) => {
    const own = fieldLine(name).exec(current)?.[0];
    return own === undefined ? text : withFieldLine(text, name, own);
  }, release);
  const table = rosterTableIn(current);
  const text = table === undefined ? headed : withRosterTable(headed, table);
  return { text, dropped: linesMissing(current, text) };
}

/**
 * The transport that the header names, or `undefined` for none or for a template's placeholder.
 * Throws `TRANSPORT_UNREADABLE` if a line is ambiguous, rather than guess.
 */
export function transportIn(protocol: string, known: Known): TransportName | undefined {
  const { prose, headings } = outline(normalizeText(protocol));
  const headerEnd = headings.find(({ level }) => level === 2)?.line ?? prose.length;
  const lines = prose.map((text, index) => ({ text, number: index + 1 }));
  const header = lines.slice(0, headerEnd);
  const isField = ({ text }: Line): boolean => fieldLine('Transport').test(text);
  // Below the header, "Transport:" may just start a sentence, so it counts only if it names one.
  const below = lines.find((it) => isField(it) && transportsNamed(it.text, known).length > 0);
  const [line = below, ...others] = header.filter(isField);
  if (!line) {
    const lookalike = header.find(({ text }) => transportsNamed(text, known).length === 1);
    return lookalike && refuse(lookalike, 'names a transport, but is not a Transport line', known);
  }
  const transport = valueOf(line, known);
  const rival = others.find((other) => valueOf(other, known) !== transport);
  return rival ? refuse(rival, `contradicts line ${line.number}`, known) : transport;
}

function valueOf(line: Line, known: Known): TransportName | undefined {
  const value = (fieldLine('Transport').exec(line.text)?.[1] ?? '').replace(/^[\s*_`"'“‘]+/, '');
  const named = transportsNamed(value, known);
  if (value.startsWith('<') && named.length !== 1) return undefined;
  const first = named.find((name) => letters(value).startsWith(letters(name)));
  return first ?? refuse(line, 'names no transport', known);
}

function transportsNamed(text: string, known: Known): TransportName[] {
  return known.filter((name) => letters(text).includes(letters(name)));
}

const letters = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, '');

function refuse({ number, text }: Line, why: string, known: Known): never {
  const message = `Line ${number} of COOPERATION.md ${why}: ${oneLine(text).slice(0, 120)}`;
  throw new UsageError('TRANSPORT_UNREADABLE', message, {
    next: `Write one line such as **Transport:** \`local-dir\`. The choices are ${known.join(', ')}.`,
  });
}

export function withTransport(protocol: string, transport: TransportName): string {
  return withFieldLine(protocol, 'Transport', `**Transport:** \`${transport}\``);
}

/** The non-blank lines of `text` that `other` lacks, or has less often. */
export function linesMissing(text: string, other: string): string[] {
  const counts = new Map<string, number>();
  for (const line of other.split('\n')) counts.set(line, (counts.get(line) ?? 0) + 1);
  return text.split('\n').filter((line) => {
    const left = counts.get(line) ?? 0;
    counts.set(line, left - 1);
    return left <= 0 && line.trim() !== '';
  });
}

/** `**Name:** value`, in any case, with or without its emphasis or a bullet. */
function fieldLine(name: string): RegExp {
  return new RegExp(`^(?:[*_+-]|[^\\S\\r\\n]){0,8}${name}[*_ ]{0,4}[:：=](.*)$`, 'im');
}

/** Replaces a field's line, or adds it under the title if the text has none. */
function withFieldLine(text: string, name: string, line: string): string {
  if (fieldLine(name).test(text)) return text.replace(fieldLine(name), () => line);
  return text.replace(/^(?:# .*\n+)?/, (title) => `${title}${line}\n\n`);
}
