import { decodeNames, encodeNames } from './file-names.js';

const ESCAPES: Record<string, string> = {
  ...{ a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r', '"': '"', '\\': '\\' },
};

/** As git does with `core.quotePath` off. */
export function quote(path: string): string {
  const escaped = path.replace(/["\\\p{Cc}\u{10ff80}-\u{10ffff}]/gu, (char) => {
    const letter = Object.keys(ESCAPES).find((key) => ESCAPES[key] === char);
    if (letter !== undefined) return `\\${letter}`;
    const bytes = [...Buffer.from(encodeNames(char))];
    return bytes.map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  });
  return escaped === path ? path : `"${escaped}"`;
}

export function unquote(name: string): string {
  if (!name.startsWith('"') || !name.endsWith('"')) return name;
  const raw = Buffer.from(name.slice(1, -1))
    .toString('latin1')
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return decodeNames(Buffer.from(raw, 'latin1'));
}
