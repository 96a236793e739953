import { titleOf } from '../documents/text.js';
import { messageOf, rethrowOutage } from '../engine/errors.js';
import { isCall } from '../engine/fact.js';
import type { Manifest } from '../engine/journal.js';
import { RunState } from '../engine/run-state.js';
import { sumUsage, totalUsage, type UsageTotals } from '../engine/usage.js';
import { makerOf, protocolsOf, storedRuns, type OpenOptions } from './find-run.js';
import { invalidOption } from './options.js';
import { isStoreAlone, manifestOf, storeOf } from './places.js';
import { assemble, type StoredInput } from './prepare-run.js';
import { standIn } from './run-agents.js';
import { endingOf } from './run-ending.js';
import type { RunPage, RunPlace, RunStore } from './store.js';
import { summaryOf, unreadableEntry, type RunEntry, type RunRow } from './summary.js';

export interface SearchOptions extends OpenOptions {
  /** Words that must all be in a run's id, status or the start of its subject, in any letter case. */
  search?: string;
  /** Leaves out the runs that started earlier. */
  since?: Date;
  /** The name of one protocol. */
  only?: string;
}

/** The runs and ideas of a project, newest first, with their total usage. It writes nothing. */
export async function searchRuns(
  given: SearchOptions = {},
): Promise<{ runs: RunRow[]; usage: UsageTotals }> {
  const { search = '', since, only, ...rest } = given;
  if (since !== undefined && !(since instanceof Date && since.getTime() >= 0)) {
    throw invalidOption('`since` is not a date.', 'Pass a Date.');
  }
  const options = { ...rest, cwd: given.cwd ?? '.' };
  const store = storeOf(options, 'Listing runs');
  const entries: RunEntry[] = [];
  for (const run of await storedRuns(store)) {
    if ((only ?? run.protocol) === run.protocol) entries.push(await entryOf(run, store, options));
  }
  // Variants of a protocol share its record.
  const records = new Set(isStoreAlone(given) ? [] : protocolsOf(options).map((it) => it.record));
  for (const record of records) entries.push(...((await record?.entries?.(options)) ?? []));

  const words = fold(search).split(/\s+/).filter(Boolean);
  const matches = ({ id, status, subject }: RunEntry): boolean => {
    const text = words.length > 0 ? fold(`${id} ${status} ${subject}`) : '';
    return words.every((word) => text.includes(word));
  };
  const earliest = since?.toISOString() ?? '';
  const runs = entries
    .filter((it) => (only ?? it.protocol) === it.protocol && (it.startedAt ?? '') >= earliest)
    .filter(matches)
    .sort((a, b) => ((a.startedAt ?? '') < (b.startedAt ?? '') ? 1 : -1))
    .map(({ id, protocol, subject, ...row }) => ({
      id,
      protocol,
      title: titleOf(subject),
      ...row,
    }));
  return { runs, usage: sumUsage(runs.map(({ usage }) => usage)) };
}

async function entryOf(
  { reference: id, protocol, manifest: listed }: RunPage['runs'][number],
  store: RunStore,
  options: OpenOptions,
): Promise<RunEntry> {
  try {
    const manifest = listed ?? (await manifestOf(store.open(id)));
    const summary = manifest.summary ?? (await replayed(store.open(id), manifest, options));
    return { id, protocol, ...summary, startedAt: manifest.createdAt };
  } catch (error) {
    rethrowOutage(error);
    // An unreadable run was still paid for, so count what usage can be read.
    const read = async () => (await store.open(id).journal.read()).filter(isCall);
    const usage = totalUsage(await read().catch(() => []));
    const startedAt = listed?.createdAt ?? null;
    return { ...unreadableEntry(id, messageOf(error)), protocol, usage, startedAt };
  }
}

/** A run has no stored summary until it ends, and none if version 0.1.0 ended it. */
async function replayed(place: RunPlace, manifest: Manifest, options: OpenOptions) {
  const protocol = makerOf(manifest, protocolsOf(options));
  const agents = manifest.agents.map(standIn);
  const run = assemble(protocol, place, manifest.input as StoredInput, agents, options, manifest);
  const state = await RunState.restore(run);
  const unfinished = (await place.runner?.()) === undefined ? 'paused' : 'running';
  const status = (await endingOf(state))?.result.status ?? unfinished;
  return summaryOf(run, state.scope(), { status, usage: state.usage });
}

const fold = (text: string): string => text.normalize('NFKC').toLowerCase();
