import { parse, type Node, type ValueNode } from '@humanwhocodes/momoa';

/** Deeper nesting is refused, so that code that walks the value cannot overflow the stack. */
const DEEPEST = 256;

/** What is wrong with a JSON text, and at which offset. */
export interface JsonFault {
  reason: string;
  at: number;
}

/**
 * Parses JSON, and forgives only harmless slips: a trailing comma, or a raw line break or tab in a
 * string. A key with two values is refused as ambiguous. So is a comment, which nobody would read.
 */
export function readJson(text: string): { value: unknown } | JsonFault {
  const value = plainJson(text);
  if (value !== undefined) return { value };
  try {
    // The offsets stay the same, so strings can be taken from the text as it was written.
    const { body } = parse(text.replace(/[\t\n\r]/g, ' '), { allowTrailingCommas: true });
    return { value: valueOf(body, text) };
  } catch (error) {
    if (error instanceof RangeError) return { reason: 'It is nested too deeply.', at: 0 };
    const { message, offset = 0 } = error as Error & { offset?: number };
    const at = message.startsWith('Unexpected end') ? text.length : offset;
    return { reason: message.replace(/ \(\d+:\d+\)$/, ''), at };
  }
}

/** The value of a key of a valid JSON object, as it was written. */
export function memberSource(json: string, key: string): string | undefined {
  const { body } = parse(json);
  const members = body.type === 'Object' ? body.members : [];
  const { loc } =
    members.findLast(({ name }) => 'value' in name && name.value === key)?.value ?? {};
  return loc && json.slice(loc.start.offset, loc.end.offset);
}

/** The offset after the bracket that closes the one at `start`. */
export function endOfValue(text: string, start: number): number | undefined {
  const [opening, closing] = text[start] === '[' ? '[]' : '{}';
  let depth = 0;
  let inString = false;
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (inString && character === '\\') index++;
    else if (character === '"') inString = !inString;
    else if (!inString && character === opening) depth++;
    else if (!inString && character === closing && --depth === 0) return index + 1;
  }
  return undefined;
}

/** Most replies are standard JSON that repeats no key, which `JSON.parse` reads many times faster. */
function plainJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    // `JSON.parse` hides a repeated key. If the value has as many keys as the text, there was none.
    return countKeys(value) === text.match(/"\s*:/g)?.length ? value : undefined;
  } catch {
    return undefined;
  }
}

function countKeys(value: unknown, depth = 0): number {
  if (depth > DEEPEST) throw new RangeError();
  if (typeof value !== 'object' || value === null) return 0;
  const members: unknown[] = Object.values(value);
  const own = Array.isArray(value) ? 0 : members.length;
  return members.reduce((sum: number, member) => sum + countKeys(member, depth + 1), own);
}

function valueOf(node: ValueNode, text: string, depth = 0): unknown {
  if (depth > DEEPEST) throw new RangeError();
  const inner = (child: ValueNode): unknown => valueOf(child, text, depth + 1);
  const source = ({ loc }: Node): string => text.slice(loc.start.offset, loc.end.offset);
  if (node.type === 'Array') return node.elements.map(({ value }) => inner(value));
  if (node.type !== 'Object') {
    return JSON.parse(source(node).replace(/[\t\n\r]/g, (raw) => JSON.stringify(raw).slice(1, -1)));
  }
  const seen = new Map<string, ValueNode>();
  for (const { name, value } of node.members) {
    const key = inner(name as ValueNode) as string;
    const earlier = seen.get(key);
    if (earlier && source(earlier) !== source(value)) {
      const error = new Error(`The key ${JSON.stringify(key.slice(0, 60))} has two values.`);
      throw Object.assign(error, { offset: name.loc.start.offset });
    }
    seen.set(key, value);
  }
  return Object.fromEntries([...seen].map(([key, value]) => [key, inner(value)]));
}
