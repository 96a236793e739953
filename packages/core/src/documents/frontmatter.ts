import matter from 'gray-matter';
import { isAlias, parseDocument, stringify, visit } from 'yaml';
import { PlenumError } from '../engine/errors.js';
import { LIMITS } from '../engine/limits.js';
import { byteLength, normalizeText } from './text.js';

/** Every scalar stays a string: `0893989` is a commit, and `2026-02-31` is not March. */
export type Field = string | Field[] | { [key: string]: Field };

export interface Document {
  /** Keys are in lower case. Where a key repeats, the last value stands. */
  fields: ReadonlyMap<string, Field>;
  /** The keys that repeat. */
  repeated: string[];
  body: string;
  /** How many lines come before the body. */
  bodyOffset: number;
}

const MOST_YAML_NODES = 300;
const FENCE = /^---[ \t]*$/m;
const KEY = /^([\w][\w.-]*)[ \t]*:(.*)$/s;

/**
 * Splits a markdown file into frontmatter and body, and tolerates hand-written headers. Each key is
 * parsed alone, so one line of bad YAML does not lose the others. Throws `FRONTMATTER_REFUSED` for
 * code, aliases and excess size.
 */
export function readDocument(source: string): Document {
  const text = normalizeText(source);
  const span = locate(text);
  if (!span) return { fields: new Map(), repeated: [], body: text, bodyOffset: 0 };

  // gray-matter runs `---js` headers and is slow on blank lines, so it sees a header we have vetted.
  const header = text.slice(span.start, span.end).replace(/\n\s*\n/g, '\n\n');
  const { data } = matter(`---\n${header}\n---\n`, {
    engines: { yaml: (block) => ({ entries: readEntries(block) }) },
  });
  const fields = new Map<string, Field>();
  const repeated: string[] = [];
  for (const [key, value] of (data as { entries?: [string, Field][] }).entries ?? []) {
    if (fields.has(key)) repeated.push(key);
    fields.set(key, value);
  }
  const bodyOffset = text.slice(0, span.bodyStart).split('\n').length - 1;
  return { fields, repeated, body: text.slice(span.bodyStart), bodyOffset };
}

/** The first of these keys that holds a scalar. */
export function textField({ fields }: Document, ...keys: string[]): string | undefined {
  return keys
    .map((key) => fields.get(key))
    .find((value): value is string => typeof value === 'string' && value !== '');
}

/** A list in any style: inline, as a block, or as one string with commas. */
export function listField({ fields }: Document, key: string): string[] {
  const value = fields.get(key) ?? [];
  const items = typeof value === 'string' ? value.replace(/^\[|\].*$/gs, '').split(/[,;]/) : value;
  if (!Array.isArray(items)) return [];
  return items.flatMap((item) => (typeof item === 'string' && item.trim() ? [item.trim()] : []));
}

export type WritableField = Field | number | boolean | undefined;

/** A file with frontmatter. Lists of scalars are inline, which every Parley tool can read. */
export function writeDocument(fields: Record<string, WritableField>, body: string): string {
  const lines = Object.entries(fields).flatMap(([key, value]) => entryLines(key, value));
  return `---\n${lines.join('\n')}\n---\n\n${body}`;
}

/** Sets keys, or removes them with `undefined`. Every other line stays as it is. */
export function setFields(source: string, fields: Record<string, WritableField>): string {
  const text = normalizeText(source);
  const span = locate(text);
  if (!span) return writeDocument(fields, text);

  const unset = new Map(Object.entries(fields));
  const lines = splitEntries(text.slice(span.start, span.end)).flatMap((entry) => {
    const key = KEY.exec(entry)?.[1]?.toLowerCase();
    if (key === undefined || !Object.hasOwn(fields, key)) return [entry];
    return unset.delete(key) ? entryLines(key, fields[key]) : [];
  });
  for (const [key, value] of unset) lines.push(...entryLines(key, value));
  return `${text.slice(0, span.start)}${lines.join('\n')}\n${text.slice(span.end)}`;
}

function entryLines(key: string, value: WritableField): string[] {
  if (value === undefined) return [];
  // JSON is YAML too, and keeps a text with line breaks on one line, where they survive reading.
  const json = JSON.stringify(value);
  if (json.includes('\\n')) return [`${key}: ${json}`];
  const inline = Array.isArray(value) && value.every((item) => typeof item === 'string');
  const options = { lineWidth: 0, blockQuote: false, flowCollectionPadding: false } as const;
  if (inline)
    return [`${key}: ${stringify(value, { ...options, collectionStyle: 'flow' }).trim()}`];
  return [stringify({ [key]: value }, options).trimEnd()];
}

function locate(text: string): { start: number; end: number; bodyStart: number } | undefined {
  const first = text.length - text.trimStart().length;
  const lineEnd = text.indexOf('\n', first);
  if (lineEnd === -1) return undefined;
  const opening = text.slice(first, lineEnd).trimEnd();
  const language = /^---[ \t]*([a-z][\w-]*)$/i.exec(opening)?.[1];
  if (language && !/^ya?ml$/i.test(language)) refuse(`is in "${language}", not YAML`);

  // Some tools leave out the opening fence.
  const fenced = opening === '---' || language !== undefined;
  if (!fenced && !/^(agent|idea):/i.test(opening)) return undefined;
  const start = fenced ? lineEnd + 1 : first;
  const closing = FENCE.exec(text.slice(start));
  if (!closing) return undefined;
  const end = start + closing.index;
  if (byteLength(text.slice(start, end)) > LIMITS.frontmatterBytes) refuse('is over 64 KiB');
  return { start, end, bodyStart: Math.min(end + closing[0].length + 1, text.length) };
}

/** Each key with the lines that continue it. Comments and stray lines are entries too. */
function splitEntries(header: string): string[] {
  const entries: string[][] = [];
  for (const line of header.trimEnd().split('\n')) {
    const last = entries.at(-1);
    if (last && /^([ \t\]}]|- |$)/.test(line)) last.push(line);
    else entries.push([line]);
  }
  return entries.map((lines) => lines.join('\n'));
}

function readEntries(header: string): [string, Field][] {
  return splitEntries(header).flatMap((entry): [string, Field][] => {
    const [, key, value] = KEY.exec(entry.trimStart()) ?? [];
    return key && value !== undefined ? [[key.toLowerCase(), readValue(value.trimEnd())]] : [];
  });
}

function readValue(source: string): Field {
  const comment = source.search(/\s#/);
  const plain = (comment === -1 ? source : source.slice(0, comment)).trim();
  if (!source.includes('\n')) {
    if (/^\[[\w ,./-]*\]$/.test(plain)) return plain.slice(1, -1).split(',').map(trim);
    if (!/^["'[{&*|>!]/.test(plain)) return plain;
    if (/^"[^"\\]*"$/.test(plain)) return plain.slice(1, -1);
  }
  try {
    return readYaml(source) ?? plain;
  } catch (error) {
    if (error instanceof PlenumError) throw error;
    return plain;
  }
}

function readYaml(source: string): Field | undefined {
  // The parser recurses, and V8 can abort the whole process when its stack runs out.
  const openings = source.match(/[[{]|[-?:]\s/g)?.length ?? 0;
  if (openings > MOST_YAML_NODES) refuse('has a value with too many parts');
  const document = parseDocument(`value: ${source.replace(/^\t+/gm, '  ')}`, {
    schema: 'failsafe',
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'silent',
  });
  visit(document, {
    Node: (_, node) => {
      // `*.ts` and `**bold**` only look like aliases.
      const refers = isAlias(node) ? /^\w+$/.test(node.source) : node.anchor !== undefined;
      if (refers) refuse('uses YAML anchors or aliases');
    },
  });
  if (document.errors.length > 0) return undefined;
  return (document.toJS() as { value?: Field | null }).value ?? undefined;
}

const trim = (text: string): string => text.trim();

function refuse(reason: string): never {
  throw new PlenumError('FRONTMATTER_REFUSED', `The frontmatter ${reason}.`, {
    next: 'Write it as plain `key: value` lines.',
  });
}
