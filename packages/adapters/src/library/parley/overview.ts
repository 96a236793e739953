import path from 'node:path';
import { closureOf, messageOf, type IdeaStatus } from '@plenum/core';
import { readClosingFiles } from '../../transports/deck-reader.js';
import { transportOf } from './deck.js';
import type { DeckOptions } from './options.js';
import { statusReader, type DeckStatus } from './status.js';

export interface DeckOverview extends Pick<DeckStatus, 'unreadable'> {
  ideas: (DeckStatus['ideas'][number] | ClosedIdea)[];
}

type ClosedIdea = Pick<IdeaStatus, 'slug' | 'track' | 'phase'> & { finished: true };

/** Like `deckStatus`, but reads only two files of a closed idea, which most of an old deck's are. */
export async function deckOverview(options: DeckOptions & { cwd: string }): Promise<DeckOverview> {
  const transport = transportOf(options);
  const statusOf = await statusReader({ ...options, transport });
  const root = path.resolve(options.cwd);
  const overview: DeckOverview = { ideas: [], unreadable: [] };
  for (const slug of await transport.listIdeas()) {
    try {
      // On a forge, a closed idea may still wait for its merge.
      const files = transport.name === 'local-dir' ? readClosingFiles(root, slug) : undefined;
      const closure = files && closureOf(slug, files);
      overview.ideas.push(closure ? { slug, ...closure, finished: true } : await statusOf(slug));
    } catch (error) {
      overview.unreadable.push({ slug, warning: messageOf(error) });
    }
  }
  return overview;
}
