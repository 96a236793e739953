import { orUndefined } from '../system/files.js';

/** Whether a forge's RE2 pattern matches. `undefined` if JavaScript cannot read the pattern. */
export function matchesRule(pattern: string, text: string): boolean | undefined {
  const source = pattern.replace(/^\(\?i\)/, '');
  const anchored = source.replaceAll('\\A', '^').replaceAll('\\z', '$');
  return orUndefined(() => new RegExp(anchored, source === pattern ? '' : 'i').test(text));
}
