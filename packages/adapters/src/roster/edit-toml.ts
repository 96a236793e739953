import { isDeepStrictEqual } from 'node:util';
import { isObject, PlenumError, type MemberChange } from '@plenum/core';
import { parseToml } from './config-files.js';

type Value = string | boolean | null;
type Table = Record<string, unknown>;

const TRAILING_COMMENT = /^(?:[^#"']|"(?:[^"\\]|\\.)*"|'[^']*')*(#.*)$/;

/** `agents.toml` with these changes to its members, and with every comment that it had. */
export async function editMembers(
  text: string,
  changes: readonly MemberChange[],
  file: string,
): Promise<string> {
  let edited = text;
  for (const { id, fields } of changes) {
    edited = await editTable(edited, ['roster', id], undefined, file);
    for (const [key, value] of Object.entries(fields)) {
      if (value !== undefined) edited = await editTable(edited, ['roster', id], [key, value], file);
    }
  }
  return edited;
}

/** `agents.toml` with one key of `[defaults]` changed, and with its comments kept. */
export function editDefault(text: string, entry: [string, Value], file: string): Promise<string> {
  return editTable(text, ['defaults'], entry, file);
}

/**
 * toml-patch copes with any layout, but drops the comments beside a removed key and adds a new
 * one below the next table's comments. So the usual layout is edited by line. A result counts
 * only if it reads back as intended.
 */
async function editTable(
  text: string,
  path: readonly string[],
  entry: [string, Value] | undefined,
  file: string,
): Promise<string> {
  // Plain JSON, so that tables compare by their content alone.
  const read = async (source: string) =>
    JSON.parse(JSON.stringify(await parseToml(source, file))) as Table;
  const current = await read(text);
  const wanted = withEntry(current, path, entry);
  if (isDeepStrictEqual(current, wanted)) return text;

  const byLine = () =>
    Promise.resolve(entry ? editLine(text, path, ...entry) : addTable(text, path));
  const byPatch = async () => {
    const { parse, patch } = await import('@decimalturn/toml-patch');
    return patch(text, withEntry(parse(text) as Table, path, entry), { trailingComma: false });
  };
  for (const attempt of [byLine, byPatch]) {
    const edited = await attempt().catch(() => text);
    const result = await read(edited).catch(() => undefined);
    const keepsComments = text.split('\n').every((line) => edited.includes(commentOf(line)));
    if (keepsComments && isDeepStrictEqual(result, wanted)) return edited;
  }
  throw new PlenumError('EDIT_FAILED', `${file} cannot be edited safely as it is laid out.`, {
    next: `No file was changed. Give ${path.at(-1)} a table of its own, ${headerOf(path)}, and try again.`,
  });
}

function withEntry(table: Table, path: readonly string[], entry?: [string, Value]): Table {
  const [name, ...deeper] = path;
  if (name !== undefined) {
    const inner = table[name];
    return { ...table, [name]: withEntry(isObject(inner) ? inner : {}, deeper, entry) };
  }
  const entries = Object.entries({ ...table, ...(entry && { [entry[0]]: entry[1] }) });
  return Object.fromEntries(entries.filter(([, value]) => value !== null));
}

function addTable(text: string, path: readonly string[]): string {
  return `${text.trim() && `${text.trimEnd()}\n\n`}${headerOf(path)}\n`;
}

function editLine(text: string, path: readonly string[], key: string, value: Value): string {
  const lines = text.split('\n');
  const bare = (line: string) => line.replace(commentOf(line), '').replace(/[\s"']/g, '');
  const start = lines.findIndex((line) => bare(line) === `[${path.join('.')}]`);
  const assignment = value === null ? '' : `${key} = ${JSON.stringify(value)}`;
  if (start === -1) return `${addTable(text, path)}${assignment}\n`;
  const next = lines.findIndex((line, index) => index > start && bare(line).startsWith('['));
  const inTable = (index: number) => index >= start && (next === -1 || index < next);
  const at = lines.findIndex((line, index) => inTable(index) && bare(line).startsWith(`${key}=`));
  const old = lines[at];
  if (old === undefined) {
    const last = lines.findLastIndex((line, index) => inTable(index) && bare(line) !== '');
    return lines.toSpliced(last + 1, 0, assignment).join('\n');
  }
  const indent = /^\s*/.exec(old)?.[0] ?? '';
  const line = `${assignment} ${commentOf(old)}`.trim();
  return lines.toSpliced(at, 1, ...(line ? [indent + line] : [])).join('\n');
}

function commentOf(line: string): string {
  return TRAILING_COMMENT.exec(line)?.[1]?.trimEnd() ?? '';
}

function headerOf(path: readonly string[]): string {
  return `[${path.map((key) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key))).join('.')}]`;
}
