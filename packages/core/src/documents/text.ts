const BOM = '\uFEFF';

/** Decodes UTF-8, or UTF-16 with a byte order mark. Anything else is not text: `undefined`. */
export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    const text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
    return text.includes('\0') ? undefined : text;
  } catch {
    return undefined;
  }
}

export function encodingOf(bytes: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  return 'utf-8';
}

/** The same text without a byte order mark and with LF line endings. */
export function normalizeText(text: string): string {
  const unmarked = text.startsWith(BOM) ? text.slice(1) : text;
  return unmarked.includes('\r') ? unmarked.replace(/\r\n?/g, '\n') : unmarked;
}

/** The text as it reads back from a file, where half of a surrogate pair has become U+FFFD. */
export function asWritten(text: string): string {
  return text.replace(/\p{Surrogate}/gu, '\uFFFD');
}

export function byteLength(text: string): number {
  return /[\x80-\uFFFF]/.test(text) ? new TextEncoder().encode(text).length : text.length;
}

/** The text on one line, with each run of white space as one space. */
export function oneLine(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}

/** Whether a text has a letter or a digit. White space and a template's `...` do not count. */
export function hasWords(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

/** `1 turn`, `2 turns`. */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** `a, b and 3 more`. */
export function firstFew(names: readonly string[], most: number): string {
  const more = names.length > most ? ` and ${names.length - most} more` : '';
  return names.slice(0, most).join(', ') + more;
}

/** The first line of what was asked, without frontmatter or the marks of a heading. */
export function titleOf(subject: string, longest = 140): string {
  const body = normalizeText(subject).replace(/^---\n[^]*?\n---\n/, '');
  const line = oneLine(/[^\s#].*/.exec(body)?.[0] ?? '');
  if (line.length <= longest) return line;
  return `${asWritten(line.slice(0, longest).replace(/ \S*$/, ''))}…`;
}
