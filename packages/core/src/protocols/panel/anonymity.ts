import { escapeRegExp } from '../../text.js';

/**
 * A shorter name could be an ordinary word, so it is removed only where it introduces the speaker.
 */
const SHORTEST_NAME = 3;

/**
 * Hides the agents' names from another agent. An introduction such as "As Claude," is cut. Any
 * other mention may be what the claim is about, so each name gets its own alias: with a single
 * alias, "Claude is best" and "GPT is best" would agree. A name that the question holds is left as
 * it is.
 */
export function aliases(names: readonly string[], question: string) {
  // Only cased letters count as part of the same word, since Chinese puts no space around a name.
  const anyOf = (some: readonly string[]) =>
    `(?<![\\p{LC}\\p{N}])(?:${some.map(escapeRegExp).join('|') || '(?!)'})(?!\\p{LC})`;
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
    /** Puts the names back into what the agent wrote in reply. */
    reveal: (text: string) =>
      text.replace(/\[name (\d+)\]/gi, (alias, at: string) => secret[Number(at) - 1] ?? alias),
  };
}
