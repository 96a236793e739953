import { deckTransport, type ProjectRoster } from '@plenum/adapters/roster';
import type { Agent } from '@plenum/core';

/** The `host_handle` of each participant that has one, if the deck is on a forge. */
export function hostHandles(
  roster: ProjectRoster,
  participants: readonly Agent[],
): Record<string, string> {
  if ((deckTransport(roster) ?? 'local-dir') === 'local-dir') return {};
  const handles = roster.layers.flatMap(({ config }) =>
    participants.flatMap(({ id }) => {
      const handle = config.roster.get(id)?.handle;
      return handle ? [[id, handle] as const] : [];
    }),
  );
  return Object.fromEntries(handles);
}
