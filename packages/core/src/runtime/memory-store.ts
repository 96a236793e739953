import { fenced, type Journal } from '../engine/journal.js';
import { memoryJournal } from './memory-journal.js';
import { checkRunId, cursorOf, pageOf, type RunStore } from './store.js';

/** A store that lasts as long as the object. */
export function memoryStore(): RunStore {
  const journals = new Map<string, Journal>();
  // Looking for a run that is not there must leave nothing behind.
  const empty = memoryJournal();
  const reading = (id: string): Journal => journals.get(id) ?? empty;
  const writing = (id: string): Journal => {
    if (!journals.has(id)) journals.set(id, memoryJournal());
    return reading(id);
  };

  return {
    name: 'the memory store',
    open: (id) => ({
      reference: checkRunId(id),
      dir: null,
      journal: fenced({
        texts: {
          put: (text) => writing(id).texts.put(text),
          get: (hash) => reading(id).texts.get(hash),
        },
        readManifest: () => reading(id).readManifest(),
        writeManifest: (manifest) => writing(id).writeManifest(manifest),
        read: () => reading(id).read(),
        append: (fact) => writing(id).append(fact),
        lock: () => writing(id).lock(),
        offer: (fact) => writing(id).offer(fact),
        offers: () => reading(id).offers(),
        reserveCall: async (number) => (await writing(id).reserveCall?.(number)) === true,
      }),
    }),

    async list(page = {}) {
      const runs = [];
      for (const [reference, journal] of journals) {
        const manifest = await journal.readManifest();
        if (!manifest) continue;
        const { protocol, createdAt } = manifest;
        const updatedAt = (await journal.read()).at(-1)?.at ?? createdAt;
        runs.push({ reference, protocol, updatedAt, cursor: cursorOf(reference, createdAt) });
      }
      return pageOf(runs, page);
    },

    async delete(id) {
      const journal = writing(checkRunId(id));
      await journal.lock();
      journals.delete(id);
      return (await journal.readManifest()) !== undefined;
    },
  };
}
