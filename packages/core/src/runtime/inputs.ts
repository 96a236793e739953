import { scrubSecrets, secretsIn } from '../documents/secrets.js';
import { byteLength, normalizeText } from '../documents/text.js';
import { UsageError } from '../engine/errors.js';
import { warn } from '../engine/events.js';
import type { Answer } from '../engine/fact.js';
import { isObject } from '../engine/json.js';
import { LIMITS } from '../engine/limits.js';
import { envOf, hostOf, need, type FileOptions, type NamedText, type RunPlace } from './host.js';
import { invalidOption, type RunOptions } from './options.js';

/** A setting named like a secret, whose value looks like one and not like code. */
const SECRET_SETTING =
  /((?:api[_-]?key|secret|token|passw(?:or)?d)(?:[_-]\w{1,20})?["']? ?[:=] ?["']?)(?=[\w+/=~!@#%^&*-]{0,200}\d)[\w+/=~!@#%^&*-]{8,}(?=["'`\s,;]|$)/gi;

export interface Inputs {
  context: NamedText[];
  /** An absolute path, for the plan. */
  output: string | null;
  /** The run is new, and its output holds something that it will replace. */
  replaces: boolean;
  /** Whatever was left out of the context. */
  warnings: string[];
}

/**
 * Reads `context`, and checks `output` and `allowRoot`. A result is written last, so whatever would
 * stop that must be found before the first call. `alsoRead` are paths that the protocol reads itself.
 */
export async function readInputs(
  options: RunOptions & FileOptions,
  place?: RunPlace,
  alsoRead: readonly string[] = [],
): Promise<Inputs> {
  const { cwd = '.', output: given, allowRoot } = options;
  const files = (option: string) => need(hostOf(options), 'files', option);
  const entries = checkedContext(options.context ?? []).map((entry) =>
    typeof entry === 'string' ? files('A path in `context`').resolve(cwd, entry) : entry,
  );
  const inputs = [...alsoRead, ...entries.filter((entry) => typeof entry === 'string')];
  const output = given === undefined ? null : files('`output`').resolve(cwd, given);
  const runDir = place?.dir ?? null;
  const ownFiles = [output, runDir].filter((file) => file !== null);

  if (allowRoot !== undefined) {
    const confining = files('`allowRoot`');
    const root = confining.resolve(cwd, allowRoot);
    for (const file of inputs) confining.checkConfined(root, file, 'read');
    for (const file of ownFiles) confining.checkConfined(root, file, 'write');
  }
  // Resolving drops the slash that shows that a directory was meant.
  if (output)
    files('`output`').checkOutput(given?.endsWith('/') ? `${output}/` : output, inputs, runDir);

  const scrub = contextScrubber(options);
  const context = new Map<unknown, NamedText>();
  const warnings: string[] = [];
  let bytes = 0;
  for (const entry of entries) {
    const found =
      typeof entry === 'string'
        ? files('`context`').readContext(entry, options, ownFiles)
        : [entry];
    for await (const item of found) {
      const key = 'realPath' in item ? item.realPath : item;
      if ('warning' in item) warnings.push(item.warning);
      if ('warning' in item || context.has(key)) continue;
      const text = scrub(item.text);
      bytes += byteLength(text);
      if (bytes > LIMITS.inputBytes) throw tooLarge(`With ${item.name}, the context`);
      context.set(key, { name: item.name, text });
    }
  }
  const exists = output !== null && (await files('`output`').read(output)) !== undefined;
  const replaces = exists && !(await place?.journal.readManifest());
  return { context: [...context.values()], output, replaces, warnings };
}

/** Returns a function that gives a text LF line endings and removes its secrets. */
export function contextScrubber(options: RunOptions): (text: string) => string {
  const secrets = secretsIn(envOf(options));
  return (text) =>
    scrubSecrets(normalizeText(text), secrets).replace(SECRET_SETTING, '$1[redacted]');
}

/** Removes secrets from an answer, because it is sent to every agent and stays on record. */
export function withoutSecrets(options: RunOptions, answer: Answer): Answer {
  const text = answer.text && scrubSecrets(answer.text, secretsIn(envOf(options)));
  if (text !== answer.text) warn(options, 'What looked like a secret was removed from the answer.');
  return { ...answer, text };
}

/** Refuses a text over 1 MiB. `what` starts the error's message, as in `The topic`. */
export function checkSize(what: string, text: string): void {
  if (byteLength(text) > LIMITS.inputBytes) throw tooLarge(what);
}

function tooLarge(what: string): UsageError {
  return new UsageError('INPUT_TOO_LARGE', `${what} is larger than 1 MiB.`, {
    next: 'Shorten it. Nothing is ever cut to fit.',
  });
}

function checkedContext(given: unknown): (string | NamedText)[] {
  const isEntry = (entry: unknown): entry is string | NamedText =>
    typeof entry === 'string' ||
    (isObject(entry) && typeof entry.name === 'string' && typeof entry.text === 'string');
  if (Array.isArray(given) && given.every(isEntry)) return given;
  throw invalidOption(
    '`context` is not a list of paths, named texts and images.',
    "Write it as ['README.md', { name: 'schema', text }, { name: 'chart', image: bytes }].",
  );
}
