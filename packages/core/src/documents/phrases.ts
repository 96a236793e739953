/** A node of the trie of phrases: a sequence of words that some phrase starts with. */
interface Prefix {
  next: Map<string, Prefix>;
  /** The longest other prefix that this one ends with. */
  tail?: Prefix;
  /** The index of the longest phrase that it ends with. */
  longest?: number;
}

/** For each phrase, whether it occurs in the words. It takes one pass for any number of phrases. */
export function phrasesIn(words: readonly string[], phrases: readonly string[][]): boolean[] {
  const { ends, walk } = automaton(phrases);
  const found = new Set<Prefix>();
  for (const prefix of walk(words)) {
    for (let at: Prefix | undefined = prefix; at && !found.has(at); at = at.tail) found.add(at);
  }
  return ends.map((end) => found.has(end));
}

/**
 * Makes a function that finds which phrases occur in some words, by index. An occurrence inside a
 * longer phrase does not count.
 */
export function outermostPhrases(
  phrases: readonly string[][],
): (words: readonly string[]) => number[] {
  const { walk } = automaton(phrases);
  return (words) => {
    const found = new Set<number>();
    let coveredFrom = Infinity;
    for (const [last, { longest }] of [...walk(words).entries()].reverse()) {
      if (longest === undefined) continue;
      const first = last + 1 - (phrases[longest]?.length ?? 0);
      if (first < coveredFrom) found.add(longest);
      coveredFrom = Math.min(coveredFrom, first);
    }
    return [...found];
  };
}

/** Aho-Corasick. `walk` gives the prefix that is reached at each word. */
function automaton(phrases: readonly string[][]) {
  const empty: Prefix = { next: new Map() };
  const ends = phrases.map((phrase) => phrase.reduce(extend, empty));
  ends.forEach((end, index) => (end.longest = index));
  const step = (from: Prefix | undefined, word: string): Prefix => {
    let at = from;
    while (at && !at.next.has(word)) at = at.tail;
    return at?.next.get(word) ?? empty;
  };

  const byLength = [empty];
  for (const prefix of byLength) {
    for (const [word, longer] of prefix.next) {
      longer.tail = step(prefix.tail, word);
      longer.longest ??= longer.tail.longest;
      byLength.push(longer);
    }
  }
  const walk = (words: readonly string[]): Prefix[] => {
    let current = empty;
    return words.map((word) => (current = step(current, word)));
  };
  return { ends, walk };
}

function extend(prefix: Prefix, word: string): Prefix {
  const longer = prefix.next.get(word) ?? { next: new Map<string, Prefix>() };
  prefix.next.set(word, longer);
  return longer;
}
