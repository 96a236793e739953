/** A shorter name cannot be told from a word, except where it introduces the speaker. */
const SHORTEST_NAME = 3;

/**
 * Keeps the agents' names from a reader. Where one only says who speaks, it is cut. Elsewhere it
 * may be what the claim is about, so each name gets an alias of its own: with one mark for all,
 * "Claude is best" and "GPT is best" would agree. A name in the question is no secret, and stays.
 */
export function aliases(names: readonly string[], question: string) {
  const literal = (name: string) => name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  // Only a letter that has a case goes on with a word: Chinese sets no space around a name.
  const anyOf = (some: readonly string[]) =>
    `(?<![\\p{LC}\\p{N}])(?:${some.map(literal).join('|') || '(?!)'})(?!\\p{LC})`;
  const all = names.toSorted((a, b) => b.length - a.length);
  const secret = all.filter(
    (name) => name.length >= SHORTEST_NAME && !new RegExp(anyOf([name]), 'iu').test(question),
  );
  const speaker = new RegExp(
    `^(?:(?:speaking )?as|I,|I am|I['’]m|according to) ${anyOf(all)}(?:[,:.]|(?: and)?(?= I\\b)) *`,
    'iu',
  );
  const mention = new RegExp(anyOf(secret), 'giu');
  const aliasOf = (name: string) =>
    `[name ${secret.findIndex((it) => it.toLowerCase() === name.toLowerCase()) + 1}]`;
  return {
    hide: (text: string) => text.replace(speaker, '').replace(mention, aliasOf),
    /** For what the reader of hidden texts wrote back. */
    reveal: (text: string) =>
      text.replace(/\[name (\d+)\]/gi, (alias, at: string) => secret[Number(at) - 1] ?? alias),
  };
}
