import { oneLine } from '../documents/text.js';

/** One row of the roster table in `COOPERATION.md`. */
export interface TableMember {
  id: string;
  active: boolean;
  adapter?: string;
  workspace?: string;
  role?: string;
}

const HEADER = /^\s*\|[\s*_`]*Agent[\s_-]?ID[\s*_`]*\|[\s*_`]*Work[\s_-]?space/i;
const COLUMNS = ['state', 'status', 'adapter', 'workspace', 'role'] as const;

export function rosterTable(members: readonly TableMember[]): string {
  const rows = members.map(({ id, workspace, role, adapter, active }) => [
    `\`${id}\``,
    workspace ?? '.',
    role ?? 'participant',
    adapter ?? '',
    active ? 'active' : 'inactive',
  ]);
  return [['Agent ID', 'Workspace', 'Role', 'Adapter', 'State'], Array(5).fill('---'), ...rows]
    .map((cells: string[]) => `| ${cells.map(escapeCell).join(' | ')} |`)
    .join('\n');
}

/** The members that the table lists. A row counts only if its id is in backticks. */
export function readRosterTable(protocol: string): TableMember[] {
  const lines = protocol.split('\n');
  const [header = [], , ...rows] = lines.slice(...(tableRange(lines) ?? [0, 0])).map(cellsOf);
  const columns = new Map(
    COLUMNS.map((name) => [
      name,
      header.findIndex((cell) => cell.toLowerCase().replace(/[\W_]/g, '').startsWith(name)),
    ]),
  );
  return rows.flatMap((cells) => {
    const id = /^`([\w.-]+)`/.exec(cells[0] ?? '')?.[1];
    if (id === undefined) return [];
    const cell = (name: (typeof COLUMNS)[number]) =>
      cells[columns.get(name) ?? -1]?.replace(/^`(.*)`$/, '$1') || undefined;
    const state = cell('state') ?? cell('status') ?? cells.slice(2).join(' ');
    const active = !/\b(?:inactive|retired)\b/i.test(state);
    return {
      id,
      active,
      adapter: cell('adapter'),
      workspace: cell('workspace'),
      role: cell('role'),
    };
  });
}

/** The protocol with this table in place of its own, or after its text if it has none. */
export function withRosterTable(protocol: string, table: string): string {
  const lines = protocol.split('\n');
  const range = tableRange(lines);
  if (!range) return `${protocol.trimEnd()}\n\n## Roster\n\n${table}\n`;
  return lines.toSpliced(range[0], range[1] - range[0], table).join('\n');
}

/** The protocol's table as it is written. */
export function rosterTableIn(protocol: string): string | undefined {
  const lines = protocol.split('\n');
  const range = tableRange(lines);
  return range && lines.slice(...range).join('\n');
}

function tableRange(lines: readonly string[]): [start: number, end: number] | undefined {
  const start = lines.findIndex((line) => HEADER.test(line));
  if (start === -1) return undefined;
  const end = lines.findIndex((line, index) => index > start && !line.trimStart().startsWith('|'));
  return [start, end === -1 ? lines.length : end];
}

function cellsOf(line: string): string[] {
  const cells = line.trim().split(/(?<!\\)\|/);
  return cells.slice(1).map((cell) => cell.trim().replaceAll('\\|', '|'));
}

function escapeCell(text: string): string {
  return oneLine(text).replaceAll('|', '\\|');
}
