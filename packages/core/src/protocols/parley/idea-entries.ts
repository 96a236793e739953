import { textField } from '../../documents/frontmatter.js';
import { totalUsage } from '../../engine/usage.js';
import type { RunOptions } from '../../runtime/options.js';
import { shortSubject, unreadableEntry, type RunEntry } from '../../runtime/summary.js';
import { recordedCalls, settingsIn } from './artifacts/receipts.js';
import { closingFilesOf, readEach, statusOf } from './deck-status.js';
import { transportOf } from './host.js';
import type { DeckOptions } from './options.js';
import { inDeck, PROMPT } from './paths.js';
import { Folder, subjectOf } from './reading/folder.js';
import { closureIn } from './reading/idea.js';

/** Each idea of the deck, as a list of runs shows it. */
export async function ideaEntries(given: RunOptions): Promise<RunEntry[]> {
  const options = { ...given, transport: transportOf(given) };
  const slugs = await options.transport.listIdeas();
  const { ideas, unreadable } = await readEach(slugs, (slug) => entryOf(slug, options), false);
  const broken = unreadable.map(({ slug, warning }) => unreadableEntry(slug, warning));
  return [...ideas, ...broken.map((entry) => ({ ...entry, protocol: 'parley' }))];
}

async function entryOf(id: string, options: DeckOptions): Promise<RunEntry> {
  const files = await closingFilesOf(id, options);
  // In a deck written by hand, the prompt's name may be in another letter case.
  const closing = files?.texts.has(inDeck(id, PROMPT)) ? new Folder(id, files) : undefined;
  const closure = closing && closureIn(closing);
  const folder = closure ? closing : new Folder(id, await transportOf(options).read(id));
  const standing = closure
    ? { status: closure.phase, usage: totalUsage(recordedCalls(folder.receipts)) }
    : await standingOf(id, options);
  const { protocol } = settingsIn(folder.receipts);
  const subject = shortSubject(subjectOf(folder));
  return { id, protocol, subject, ...standing, startedAt: startOf(folder) };
}

async function standingOf(slug: string, options: DeckOptions) {
  const { finished, phase, runner, usage } = await statusOf(slug, options);
  const unfinished = runner === null ? 'paused' : 'running';
  return { status: finished || phase === 'candidate' ? phase : unfinished, usage };
}

/** An idea that another tool opened has only the day in its prompt. */
function startOf(folder: Folder): string | null {
  const prompt = folder.file(PROMPT)?.document;
  const written = folder.all('kickoff')[0]?.at ?? (prompt && textField(prompt, 'created'));
  const time = Date.parse(written ?? '');
  return Number.isNaN(time) ? null : new Date(time).toISOString();
}
