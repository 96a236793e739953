import { listField, textField, type Document, type Field } from '../../../documents/frontmatter.js';
import { sha256 } from '../../../documents/hash.js';
import type { NamedCheck } from '../../../engine/codebase.js';

/** The fields and body of `00-prompt.md`, as written. */
export type Prompt = ReturnType<typeof readPrompt>;

export function readPrompt(document: Document) {
  const text = (...keys: string[]): string | undefined => textField(document, ...keys);
  // Accept small variations, so that a misspelled safeguard is not silently off.
  const flag = (key: string): boolean =>
    /^(true|yes|on|1)\b/i.test(text(key, key.replaceAll('_', '-')) ?? '');
  const checks = readChecks(document.fields.get('checks'));
  const body = document.body.trim();
  const names = listField(document, 'participants').flatMap(
    (item) => item.match(/[^\s`"'@]+/) ?? [],
  );
  return {
    body,
    hash: sha256(body),
    status: text('status')?.toLowerCase(),
    author: text('author'),
    track: text('track')?.match(/[^\s`(,;]+/)?.[0],
    /** An idea may name another transport than its deck's. It is shown, and decides nothing. */
    transport: text('transport'),
    participants: [...new Set(names.map((name) => name.normalize()))],
    observers: [...new Set(listField(document, 'observers'))].filter((id) => !names.includes(id)),
    roles: Object.fromEntries(scalarEntries(document.fields.get('roles'))),
    /** Each participant's account on the forge. */
    handles: Object.fromEntries(scalarEntries(document.fields.get('host-handles'))),
    drafter: text('drafter'),
    implementer: text('implementer'),
    deadline: text('deadline'),
    checks: checks.filter((check) => check !== undefined),
    /** `checks` is there but holds something that is no command. */
    checksUnreadable: checks.includes(undefined),
    setup: text('setup'),
    designOnly: text('until')?.toLowerCase() === 'final',
    strictGate: flag('strict_gate'),
    autoImplement: flag('auto_implement'),
    requireDiversity: flag('require_model_diversity'),
  };
}

/** Changes whenever the commands that gate a commit do. */
export function checksHash({ checks, setup }: Prompt): string | undefined {
  const commands = checks.map(({ command }) => command);
  return checks.length === 0 ? undefined : sha256(JSON.stringify([setup ?? '', ...commands]));
}

function readChecks(field: Field | undefined): (NamedCheck | undefined)[] {
  if (field === undefined || field === '') return [];
  if (typeof field === 'string') return [{ name: 'checks', command: field }];
  return (Array.isArray(field) ? field : [field]).map((item, index) => {
    const entries = typeof item === 'string' ? [['command', item] as const] : scalarEntries(item);
    const { name = `check ${index + 1}`, command } = Object.fromEntries<string>(entries);
    return command ? { name, command } : undefined;
  });
}

function scalarEntries(field: Field | undefined): [string, string][] {
  if (typeof field !== 'object' || Array.isArray(field)) return [];
  return Object.entries(field).filter((it): it is [string, string] => typeof it[1] === 'string');
}
