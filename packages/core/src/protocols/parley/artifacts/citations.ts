import { outermostPhrases } from '../../../documents/phrases.js';
import { wordsOf } from './denial.js';
import { SEVERITIES } from '../../../findings/severity.js';
import type { Finding } from './findings.js';

type Raised = Finding & { reviewer: string };

/** A title of at most this many words could occur in a sentence by chance. */
const SHORT_TITLE = 2;

/**
 * The findings that no item cites beyond doubt. A title is not cited by standing inside a longer
 * one, nor by an item about another reviewer's finding of the same title.
 */
export function uncited<T extends Raised>(items: readonly string[], findings: readonly T[]): T[] {
  const titleOf = ({ title }: Raised): string => wordsOf(title).join(' ');
  const byTitle = new Map<string, T[]>();
  for (const finding of findings) {
    const namesakes = byTitle.get(titleOf(finding)) ?? [];
    byTitle.set(titleOf(finding), namesakes);
    namesakes.push(finding);
  }
  const groups = [...byTitle.values()];
  const titlesIn = outermostPhrases([...byTitle.keys()].map((title) => title.split(' ')));

  const cited = new Set<T>(byTitle.get(''));
  for (const item of items) {
    const words = wordsOf(item);
    const names = new Set(item.toLowerCase().match(/[\p{L}\p{N}]+(?:[._-][\p{L}\p{N}]+){0,16}/gu));
    const tags = SEVERITIES.filter((tag) => names.has(tag.toLowerCase()));
    for (const namesakes of titlesIn(words).map((index) => groups[index] ?? [])) {
      const named = namesakes.filter(({ reviewer }) => names.has(reviewer.toLowerCase()));
      const tagged = namesakes.filter(({ severity }) => tags.includes(severity));
      const title = wordsOf(namesakes[0]?.title ?? '');
      const opensItem = words
        .slice(0, title.length + 1)
        .join(' ')
        .includes(title.join(' '));
      const bare = title.length > SHORT_TITLE || opensItem ? namesakes : [];
      for (const finding of [named, tagged].find(({ length }) => length > 0) ?? bare)
        cited.add(finding);
    }
  }
  return findings.filter((finding) => !cited.has(finding));
}
