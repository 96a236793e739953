import type { Publication, Transport } from 'plenum/adapters';

/** Anything that keeps one value and replaces it whole, such as a row or an object in a bucket. */
export interface Store {
  load(): Promise<Record<string, string>>;
  save(files: Record<string, string>): Promise<void>;
}

/** A deck that lives in a store, for one writer at a time. */
export function storedDeck(store: Store): Transport {
  return {
    // The name says which rules the deck follows. These have no pull requests.
    name: 'local-dir',

    async listIdeas() {
      const paths = Object.keys(await store.load());
      return [
        ...new Set(paths.flatMap((path) => /^ideas\/([^/]+)\//.exec(path)?.[1] ?? [])),
      ].sort();
    },

    async read(slug) {
      const folder = inDeck(`ideas/${slug}/`);
      const isShared = (path: string) => /^(COOPERATION\.md|meta\/.+|inbox\/[^/]+)$/.test(path);
      const files = Object.entries(await store.load());
      const texts = files.filter(([path]) => path.startsWith(folder) || isShared(path));
      return { texts: new Map(texts), unreadable: new Map() };
    },

    // One save makes a publication all or nothing, so a crash leaves `open` nothing to finish.
    publish: async (publication) => store.save(apply(publication, await store.load())),
    open: () => Promise.resolve(),
    close: () => Promise.resolve(),
  };
}

function apply({ moves = [], writes }: Publication, before: Record<string, string>) {
  const files = new Map(Object.entries(before));
  for (const { from, to } of moves) {
    const text = files.get(from);
    if (text === undefined) continue; // An earlier try has moved it.
    if (files.has(to)) throw new Error(`${to} exists.`);
    files.set(inDeck(to), text).delete(from);
  }
  for (const [path, text] of Object.entries(writes)) {
    files.set(inDeck(path), text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'));
  }
  return Object.fromEntries(files);
}

function inDeck(path: string): string {
  if (!path.startsWith('/') && !path.split('/').includes('..')) return path;
  throw new Error(`${path} is outside the deck.`);
}
