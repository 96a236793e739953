/** The words read so far, as far as some phrase starts with them. */
interface Prefix {
  next: Map<string, Prefix>;
  /** The longest other prefix that this one ends with. */
  tail?: Prefix;
  found?: boolean;
}

/** Whether each phrase stands among the words, in one pass however many they are (Aho-Corasick). */
export function phrasesIn(words: readonly string[], phrases: readonly string[][]): boolean[] {
  const empty: Prefix = { next: new Map() };
  const ends = phrases.map((phrase) => phrase.reduce(extend, empty));
  const step = (from: Prefix | undefined, word: string): Prefix => {
    let at = from;
    while (at && !at.next.has(word)) at = at.tail;
    return at?.next.get(word) ?? empty;
  };

  const byLength = [empty];
  for (const prefix of byLength) {
    for (const [word, longer] of prefix.next) {
      longer.tail = step(prefix.tail, word);
      byLength.push(longer);
    }
  }
  let current = empty;
  for (const word of words) {
    current = step(current, word);
    for (let at: Prefix | undefined = current; at && !at.found; at = at.tail) at.found = true;
  }
  return ends.map(({ found }) => found === true);
}

function extend(prefix: Prefix, word: string): Prefix {
  const longer = prefix.next.get(word) ?? { next: new Map<string, Prefix>() };
  prefix.next.set(word, longer);
  return longer;
}
