const FENCE = /^([\s>]*)(`{3,}|~{3,})/;

/**
 * A document's non-blank lines, each with a key that reformatting keeps and a real edit changes.
 */
export function significantLines(document: string) {
  let fence: { indent: number; mark: string } | undefined;

  const keyOf = (line: string): string => {
    const [opening = '', indent = '', mark = ''] = FENCE.exec(line) ?? [];
    const rest = line.slice(opening.length).trim();
    if (fence && !(mark.startsWith(fence.mark) && rest === '')) {
      return line.slice(0, fence.indent).trim() + line.slice(fence.indent).trimEnd();
    }
    if (mark === '' || (mark.startsWith('`') && rest.includes('`'))) return proseKey(line);
    fence = fence ? undefined : { indent: indent.length, mark };
    return `\`\`\`${rest}`;
  };

  return document
    .split('\n')
    .map((text, index) => ({ text, number: index + 1, key: keyOf(text) }))
    .filter(({ key }) => !/^[> ]*$/.test(key));
}

/** Normalizes spacing, quotes, escapes, tables, and the marks of lists and emphasis. */
function proseKey(line: string): string {
  return line
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^([ >]*)[+*] /, '$1- ')
    .replace(/\\([*_#[\]<>~+.-])/g, '$1')
    .replace(/_+/g, (marks, at: number, text: string) => {
      const isInWord = /\w/.test(text[at - 1] ?? '') && /\w/.test(text[at + marks.length] ?? '');
      return isInWord ? marks : '*'.repeat(marks.length);
    })
    .replace(/^\*{3,}$/, '---')
    .replace(/ ?\| ?/g, '|')
    .replace(/([|:])-+(?=[|:])/g, '$1-')
    .replaceAll("'", '"')
    .replaceAll('", "', '","');
}
