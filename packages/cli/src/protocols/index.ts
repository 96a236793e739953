import type { AnyTable } from './table.js';

/** The only list of the CLI's protocols, cheapest first. A table is loaded when it is first needed. */
export const PROTOCOLS: Readonly<Record<string, ListedProtocol>> = {
  panel: {
    job: 'Ask N agents once, and see where they differ',
    calls: 'N + 1 calls',
    load: () => import('./panel.js'),
  },
  review: {
    job: 'Find and test the defects of a change or plan',
    calls: 'N to 2N calls',
    load: () => import('./review.js'),
  },
  decide: {
    job: 'Choose among written options, keeping dissent',
    calls: '5+ calls',
    load: () => import('./decide.js'),
  },
  council: {
    job: 'Argue an open question until five seats agree',
    calls: '11+ calls',
    load: () => import('./council.js'),
  },
  parley: {
    verb: 'run',
    job: 'Design, build and review a change',
    calls: '17+ calls for 3 agents',
    load: () => import('./parley.js'),
  },
};

interface ListedProtocol {
  /** The command that starts it, if that is not its name. */
  verb?: string;
  /**
   * What it is for, in the imperative. The help, a dry run, the skill, MCP and the README show it.
   */
  job: string;
  /** What it costs, with its defaults. */
  calls: string;
  load(): Promise<{ table: AnyTable }>;
}

export function summaryOf({ job, calls }: ListedProtocol): string {
  return `${job} (${calls})`;
}

export async function tableOf(name: string): Promise<AnyTable | undefined> {
  return Object.hasOwn(PROTOCOLS, name) ? (await PROTOCOLS[name]?.load())?.table : undefined;
}

export async function allTables(): Promise<AnyTable[]> {
  const tables: AnyTable[] = [];
  for (const listed of Object.values(PROTOCOLS)) tables.push((await listed.load()).table);
  return tables;
}
