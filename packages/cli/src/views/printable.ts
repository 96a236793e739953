import { stripVTControlCharacters } from 'node:util';

/** Control characters other than tab and line feed, and the marks that reorder text. */
const UNSAFE = /[^\P{Cc}\t\n]|[\u202A-\u202E\u2066-\u2069]/gu;

/** The text without anything that a terminal would obey. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(UNSAFE, '');
}

/** JSON that keeps every character, with those that a terminal would obey as escapes. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value).replace(
    UNSAFE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
