import type { AnyTable } from './table.js';

/** The only list of the CLI's protocols, by name. A table is loaded when it is first needed. */
export const PROTOCOLS: Readonly<Record<string, ListedProtocol>> = {
  parley: {
    verb: 'run',
    summary: 'Open a Parley idea: agents design a change, sign it, build it and review it',
    load: () => import('./parley.js'),
  },
  review: {
    summary: 'Have several agents review a change or a plan, and test what they find',
    load: () => import('./review.js'),
  },
  council: {
    summary: 'Have a Delphi council argue a topic until every seat agrees',
    load: () => import('./council.js'),
  },
  decide: {
    summary: 'Have peers choose among documented options, with their dissent on record',
    load: () => import('./decide.js'),
  },
};

interface ListedProtocol {
  /** The command that starts it, if that is not its name. */
  verb?: string;
  summary: string;
  load(): Promise<{ table: AnyTable }>;
}

export async function tableOf(name: string): Promise<AnyTable | undefined> {
  return Object.hasOwn(PROTOCOLS, name) ? (await PROTOCOLS[name]?.load())?.table : undefined;
}

export async function allTables(): Promise<AnyTable[]> {
  const tables: AnyTable[] = [];
  for (const listed of Object.values(PROTOCOLS)) tables.push((await listed.load()).table);
  return tables;
}
