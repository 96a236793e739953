import { deckOverview, deckStatus, openRun, PlenumError } from '@plenum/adapters/library';
import type { BudgetCaps, DeckOverview, DeckStatus, RunHandle } from '@plenum/adapters/library';
import type { Command } from 'commander';
import { deckTransport } from '../agents/policies.js';
import { describeIdea, tableOfIdeas } from '../parley/status-view.js';
import { FETCH_HINT, namedRun, openOptions, OTHER_PROTOCOL } from '../runs/pick-run.js';
import type { Context } from '../shell/context.js';
import { showStanding } from '../views/standing.js';

export function register(command: Command, context: Context): void {
  command
    .argument('[slug]', 'one idea, or a run of any protocol (default: every idea)')
    .action(async (slug: string | undefined) => {
      const options = { cwd: context.root, env: context.env };
      if (slug === undefined && !context.json) {
        showOverview(context, await deckOverview(options));
        return;
      }
      // Only `openRun` reads a run by the rules of the user's own protocol.
      const isOwn = slug !== undefined && context.protocols.length > 0;
      const status = isOwn
        ? undefined
        : await deckStatus({ ...options, slug }).catch((error: unknown) => {
            if (slug === undefined || !(error instanceof PlenumError)) throw error;
          });
      if (!status) return showRun(context, await namedRun(context, slug ?? ''));

      const budget = slug === undefined ? undefined : await capsOfIdea(context, slug);
      const ideas = status.ideas.map((idea) => ({ ...idea, budget }));
      if (context.json) context.printJson(deckJson(context, { ...status, ideas }));
      else if (ideas[0]) context.print(describeIdea(ideas[0], budget));
      else for (const { warning } of status.unreadable) context.note(`Warning: ${warning}`);
    });
}

async function showRun(context: Context, run: RunHandle): Promise<void> {
  showStanding(context, { ...(await run.status()), budget: (await run.needs()).budget });
}

/** An idea that cannot be opened is still shown, unless another protocol made it. */
async function capsOfIdea(context: Context, slug: string): Promise<BudgetCaps | undefined> {
  try {
    return (await (await openRun(slug, openOptions(context))).needs()).budget;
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

function showOverview(context: Context, { ideas, unreadable, onForge }: DeckOverview): void {
  if (ideas.length > 0) context.print(tableOfIdeas(ideas));
  else if (unreadable.length === 0) {
    context.print(
      'There are no ideas yet. Open one with `plenum run "TASK"`.' + (onForge ? FETCH_HINT : ''),
    );
  }
  for (const { warning } of unreadable) context.note(`Warning: ${warning}`);
}
