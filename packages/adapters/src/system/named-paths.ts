import { firstFew, inlineText } from '@plenum/core';

/** The first few paths, for a message. No name is read as markup. */
export function namedPaths(paths: readonly string[], most = 5): string {
  return firstFew(paths.map(inlineText), most);
}
