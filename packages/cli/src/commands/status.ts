import { deckOverview, type DeckOverview } from '@plenum/adapters/library';
import { deckStatus, type DeckStatus } from '@plenum/adapters/library';
import { deckTransport } from '@plenum/adapters/roster';
import { PlenumError } from '@plenum/core';
import type { Command } from 'commander';
import { describeIdea, tableOfIdeas } from '../parley/status-view.js';
import { FETCH_HINT, namedRun } from '../runs/pick-run.js';
import type { Context } from '../shell/context.js';
import { showStanding } from '../views/standing.js';

export function register(command: Command, context: Context): void {
  command
    .argument('[slug]', 'one idea, or a council or decide run (default: every idea)')
    .action(async (slug: string | undefined) => {
      const options = { cwd: context.root, env: context.env };
      if (slug === undefined && !context.json) {
        showOverview(context, await deckOverview(options));
        return;
      }
      let status: DeckStatus;
      try {
        status = await deckStatus({ ...options, slug });
      } catch (error) {
        if (slug === undefined || !(error instanceof PlenumError)) throw error;
        showStanding(context, await (await namedRun(context, slug)).status());
        return;
      }
      if (context.json) context.printJson(deckJson(context, status));
      else showIdea(context, status);
    });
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

function showIdea(context: Context, { ideas: [idea], unreadable }: DeckStatus): void {
  if (idea) context.print(describeIdea(idea));
  for (const { warning } of unreadable) context.note(`Warning: ${warning}`);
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
