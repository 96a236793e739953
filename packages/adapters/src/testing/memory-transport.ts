import type { Publication, Transport } from '@plenum/core';
import { planChanges } from '../deck/deck-changes.js';
import { concerns, DeckReading, ideaDir, slugsIn } from '../deck/deck-layout.js';

export interface MemoryTransport extends Transport<'local-dir'> {
  /** The deck by path. Change it to play a person who edits a file. */
  readonly files: Map<string, string>;
  /** Everything that was published, oldest first. */
  readonly publications: readonly Publication[];
}

/** A deck that lasts as long as the object. Paths are relative to the deck. */
export function memoryTransport(initial: Readonly<Record<string, string>> = {}): MemoryTransport {
  const files = new Map(Object.entries(initial));
  const publications: Publication[] = [];

  function read(slug: string): DeckReading {
    ideaDir(slug);
    const reading = new DeckReading();
    for (const [path, text] of files) {
      if (concerns(slug, path)) reading.set(path, { status: 'read', text });
    }
    return reading;
  }

  function publish(publication: Publication): void {
    const changes = planChanges(publication, (path) => {
      const text = files.get(path);
      return text === undefined ? undefined : Buffer.from(text);
    });
    for (const { path, after } of changes) {
      if (after) files.set(path, after.toString());
      else files.delete(path);
    }
    publications.push(publication);
  }

  return {
    name: 'local-dir',
    files,
    publications,
    listIdeas: () => Promise.resolve(slugsIn(files.keys())),
    read: (slug) => Promise.resolve(slug).then(read),
    open: () => Promise.resolve(),
    publish: (publication) => Promise.resolve(publication).then(publish),
    close: () => Promise.resolve(),
  };
}
