/** Calls `make` when it is first needed, and gives the same result from then on. */
export function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => (made ??= make());
}

/** The map's value for a key. `make` gives the first one. */
export function cached<K, V>(map: Map<K, V>, key: K, make: () => V): V {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}

/** A cache of one entry, keyed by a list of values. A rejection or `undefined` is not kept. */
export function lastAnswer<T>() {
  let last: { question: readonly unknown[]; answer: Promise<T> } | undefined;
  return (question: readonly unknown[], ask: () => Promise<T>): Promise<T> => {
    if (last?.question.every((part, at) => part === question[at])) return last.answer;
    const asked = (last = { question, answer: ask() });
    const forget = (): void => {
      if (last === asked) last = undefined;
    };
    asked.answer.then((answer) => answer === undefined && forget(), forget);
    return asked.answer;
  };
}
