import { sha256 } from '../documents/hash.js';
import { PlenumError } from '../engine/errors.js';
import type { Fact } from '../engine/fact.js';
import type { Journal, Manifest } from '../engine/journal.js';

/** A journal that lasts as long as the object. Pass the same one again to resume. */
export function memoryJournal(): Journal {
  const facts: Fact[] = [];
  const texts = new Map<string, string>();
  const offered = new Set<Fact>();
  const reserved = new Set<number>();
  let manifest: Manifest | undefined;
  let locked = false;

  return {
    texts: {
      put(text) {
        const hash = sha256(text);
        texts.set(hash, text);
        return Promise.resolve(hash);
      },
      get(hash) {
        const text = texts.get(hash);
        if (text !== undefined) return Promise.resolve(text);
        return Promise.reject(new PlenumError('TEXT_MISSING', `The journal has no text ${hash}.`));
      },
    },
    readManifest: () => Promise.resolve(manifest),
    writeManifest: (written) => Promise.resolve(void (manifest = written)),
    read: () => Promise.resolve([...facts]),
    append: (fact) => Promise.resolve(void facts.push(fact)),
    lock() {
      if (locked) {
        const next = 'Wait for it to end, or abort it.';
        return Promise.reject(new PlenumError('RUN_LOCKED', 'This run has a runner.', { next }));
      }
      locked = true;
      return Promise.resolve(() => Promise.resolve(void (locked = false)));
    },
    offer: (fact) => Promise.resolve(void offered.add(fact)),
    offers: () =>
      Promise.resolve(
        [...offered].map((fact) => ({
          fact,
          remove: () => Promise.resolve(void offered.delete(fact)),
        })),
      ),
    reserveCall(number) {
      const isFree = !reserved.has(number);
      reserved.add(number);
      return Promise.resolve(isFree);
    },
  };
}
