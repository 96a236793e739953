import { statSync } from 'node:fs';
import {
  deckOverview,
  deckStatus,
  openRun,
  PlenumError,
  searchRuns,
} from '@plenum/adapters/library';
import type { DeckStatus } from '@plenum/adapters/library';
import type { Command } from 'commander';
import { deckTransport } from '../agents/policies.js';
import { describeIdea, tableOfIdeas } from '../parley/status-view.js';
import { FETCH_HINT, namedRun, openOptions, OTHER_PROTOCOL } from '../runs/pick-run.js';
import { columnsOf, type Context } from '../shell/context.js';
import { VERSION } from '../version.js';
import { tableOfRuns } from '../views/run-list.js';
import { showStanding } from '../views/standing.js';

const LATEST = 5;

export function register(command: Command, context: Context): void {
  command
    .argument('[slug]', 'one idea, or a run of any protocol (default: every idea)')
    .action((slug?: string) => (slug === undefined ? showDeck(context) : showOne(context, slug)));
}

async function showDeck(context: Context): Promise<void> {
  const options = { cwd: context.root, env: context.env, cache: { version: buildOf(context) } };
  if (context.json) {
    context.printJson(deckJson(context, await deckStatus(options)));
    return;
  }
  const { ideas, unreadable, onForge } = await deckOverview(options);
  if (ideas.length > 0) context.print(tableOfIdeas(ideas, columnsOf(context)));
  else if (unreadable.length === 0) await showNoIdeas(context, onForge);
  for (const { warning } of unreadable) context.note(`Warning: ${warning}`);
}

/** Two builds from git can have the same version number, and different rules. */
function buildOf({ bin }: Context): string {
  const built = statSync(bin, { throwIfNoEntry: false });
  return [VERSION, process.version, bin, built?.ctimeMs].join(' ');
}

async function showNoIdeas(context: Context, onForge: boolean): Promise<void> {
  const none = `There are no ideas yet. Open one with \`plenum run "TASK"\`.${onForge ? FETCH_HINT : ''}`;
  context.print(none);
  const { runs } = await searchRuns(openOptions(context));
  if (runs.length === 0) return;
  const count = runs.length > LATEST ? `The latest ${LATEST} of ${runs.length} runs` : 'Runs';
  const table = tableOfRuns(runs.slice(0, LATEST), columnsOf(context));
  context.print(`\n${count} of other protocols:\n${table}`);
  context.print('\n`plenum status RUN` shows one, and `plenum list` finds them all.');
}

async function showOne(context: Context, slug: string): Promise<void> {
  // Only `openRun` reads a run by the rules of the user's own protocol.
  const status =
    context.protocols.length > 0
      ? undefined
      : await deckStatus({ cwd: context.root, env: context.env, slug }).catch((error: unknown) => {
          if (!(error instanceof PlenumError)) throw error;
        });
  if (!status) {
    const run = await namedRun(context, slug);
    const standing = { ...(await run.status()), budget: (await run.needs()).budget };
    // A terminal gets one line, and not the whole result again.
    showStanding(context, context.json ? standing : { ...standing, outcome: undefined });
    return;
  }
  const more = await capsAndOverview(context, slug);
  const ideas = status.ideas.map((idea) => ({ ...idea, ...more }));
  if (context.json) context.printJson(deckJson(context, { ...status, ideas }));
  else if (ideas[0]) context.print(describeIdea(context, ideas[0]));
  else for (const { warning } of status.unreadable) context.note(`Warning: ${warning}`);
}

/** An idea that cannot be opened is still shown, unless another protocol made it. */
async function capsAndOverview(context: Context, slug: string) {
  try {
    const run = await openRun(slug, openOptions(context));
    const { budget } = await run.needs();
    const status = await run.status().catch(() => undefined);
    return { budget, overview: status?.overview };
  } catch (error) {
    if (error instanceof PlenumError && OTHER_PROTOCOL.includes(error.code)) throw error;
    return undefined;
  }
}

/** An unreadable idea keeps its row, so that no script takes it for finished or gone. */
function deckJson(context: Context, { ideas, unreadable }: DeckStatus) {
  const broken = unreadable.map(({ slug, warning }) => ({
    slug,
    ...{ track: null, phase: null, round: null, participants: [], owed: [], signoffs: {} },
    waitingFor: null,
    warnings: [warning],
  }));
  return {
    schemaVersion: 1,
    transport: deckTransport(context) ?? 'local-dir',
    ideas: [...ideas, ...broken].sort((a, b) => (a.slug < b.slug ? -1 : 1)),
  };
}
