import { isObject, UsageError, type SeatDefinition } from '@plenum/adapters/library';
import { messageOf } from '@plenum/core/text';
import { parse as parseToml } from 'smol-toml';
import { parseDocument } from 'yaml';

const TITLE_KEYS = ['title', 'name', 'role', 'seat', 'id'];
const LENS_KEYS = ['lens', 'focus', 'description', 'perspective'];
/** A list of fields, or a `seats:` key, is YAML whatever the file is called. */
const LOOKS_LIKE_YAML = /^(?:seats:[ \t]*(?:\[|$)|[ \t]*(?:- )?(?:lens|focus):)/m;
const MOST_YAML_PARTS = 2000;

/** Reads seats from JSON, YAML, TOML, or lines of `Title: lens`. */
export function parseSeats(text: string, file: string): SeatDefinition[] {
  try {
    const parsed = parse(text, file);
    const seats = isObject(parsed) && 'seats' in parsed ? parsed.seats : parsed;
    if (Array.isArray(seats)) return seats.map((entry) => seatOf(entry));
    if (isObject(seats)) return Object.entries(seats).map(([title, rest]) => seatOf(rest, title));
    throw new Error('it holds no list of seats');
  } catch (cause) {
    const why = messageOf(cause).split('\n')[0]?.replace(/[.:]$/, '') ?? '';
    throw new UsageError('INVALID_SEATS', `The seats file ${file} cannot be read: ${why}.`, {
      next: 'Write one seat a line, such as "Security Lead: threats and abuse", or a JSON list of {"title", "lens"}.',
      cause,
    });
  }
}

function parse(text: string, file: string): unknown {
  if (/\.toml$/i.test(file) || /^\[{1,2}seats\b/m.test(text)) return parseToml(text);
  if (/\.json$/i.test(file) || /^\s*[[{]/.test(text)) return JSON.parse(text);
  if (/\.ya?ml$/i.test(file) || LOOKS_LIKE_YAML.test(text)) return parseYaml(text);
  // An indented line carries on the lens above it.
  const lines = text.replace(/(?<=\S) *\n[ \t]+(?![-*+] |\d+[.)] )(?=\S)/g, ' ').split('\n');
  return lines.filter((line) => !/^\s*(?:#|$)/.test(line));
}

function parseYaml(text: string): unknown {
  // The parser recurses, and takes quadratic time over many keys, quotes and pretty errors.
  const parts = text.match(/[[{,"']|[-?:]\s/g)?.length ?? 0;
  if (parts > MOST_YAML_PARTS) throw new Error('it has far more parts than any list of seats');
  const document = parseDocument(text, { logLevel: 'error', prettyErrors: false });
  const [error] = document.errors;
  if (!error) return document.toJS();
  throw new Error(`${error.message} at line ${text.slice(0, error.pos[0]).split('\n').length}`);
}

function seatOf(entry: unknown, key?: string): SeatDefinition {
  if (typeof entry === 'string') return key ? { title: key, lens: entry } : seatOfLine(entry);
  if (!isObject(entry)) throw new Error(`${JSON.stringify(key ?? entry)} is not a seat`);
  const field = (keys: string[]) =>
    keys.map((name) => entry[name]).find((value) => typeof value === 'string');
  const title = field(TITLE_KEYS) ?? key;
  const lens = field(LENS_KEYS);
  const [only, ...others] = Object.entries(entry);
  // YAML reads `- Title: lens` as a map of one.
  if (title === undefined && lens === undefined && only && others.length === 0) {
    return seatOf(only[1], only[0]);
  }
  return { title: title ?? '', lens: lens ?? '', agent: field(['agent']) };
}

function seatOfLine(line: string): SeatDefinition {
  const plain = line
    .replace(/^\s*(?:[-*+•]|\d+[.)])\s+/, '')
    .replaceAll('**', '')
    .trim();
  const [, title = plain, lens = `what matters most to a ${plain}`] =
    /^(.+?)(?::|\t| [-–—=|] |—)(.+)$/s.exec(plain) ?? [];
  return { title: title.trim(), lens: lens.trim() };
}
