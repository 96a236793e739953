import { isObject, type Subject } from '../../../authoring.js';
import { severityOf } from '../../../findings/severity.js';
import { byteLength, oneLine, scrubSecrets } from '../../../text.js';
import { fileNamed, placeOf } from '../places.js';
import type { FindingText, Reproduction } from '../record.js';

const LONGEST_TITLE = 200;
// What a file system and a command line take, with room for the run's directory and a temporary name.
const MOST_BYTES = { name: 200, path: 500, command: 100_000 };

export interface ReadFinding {
  finding: FindingText;
  problems: string[];
  /** Whether its severity could be read. */
  isGraded: boolean;
}

/**
 * Makes a finding of whatever a reviewer listed, however malformed, and says what was wrong with
 * it. That way no finding is lost if the reply is never repaired.
 */
export function readFinding(entry: unknown, subject: Subject): ReadFinding {
  const fields = isObject(entry) ? entry : { body: entry };
  const {
    severity: grade,
    title: heading,
    body: told,
    file,
    line,
    fix,
    reproduction: script,
    ...rest
  } = fields;
  const extras = Object.entries(rest).flatMap(([key, value]) =>
    textOf(value) ? `${key}: ${textOf(value)}` : [],
  );
  const body = [textOf(told), ...extras].filter(Boolean).join('\n\n');
  const title = oneLine(textOf(heading) || body.slice(0, LONGEST_TITLE)) || '(No title)';
  const severity = severityOf(textOf(grade).replace(/^\[|\]$/g, ''));
  const named = fileNamed(subject, textOf(file))?.path ?? textOf(file);
  const place = placeOf(subject, named, Number.parseInt(textOf(line), 10));
  const reproduction = reproductionOf(script);

  const problems = [
    !severity && 'Its "severity" must be CRITICAL, MAJOR, MINOR or NIT.',
    (textOf(heading) === '' || textOf(told) === '') && 'It needs a "title" and a "body".',
    !place &&
      `${JSON.stringify(textOf(file))}, line ${textOf(line) || 'none'}, is not in the subject. Name a file of the subject, and the line there that causes it.`,
    Boolean(script) &&
      !reproduction &&
      'Its "reproduction" needs a "command", and "files" whose paths are short and lie inside the project.',
  ].flatMap((problem) =>
    problem ? `The finding ${JSON.stringify(title.slice(0, LONGEST_TITLE))}: ${problem}` : [],
  );
  // A severity that cannot be read counts as the worst, so that a gate fails closed.
  const finding = {
    severity: severity ?? 'CRITICAL',
    title,
    body,
    fix: textOf(fix) || undefined,
    reproduction,
    place,
    named,
  };
  return { finding, problems, isGraded: severity !== undefined };
}

function reproductionOf(given: unknown): Reproduction | undefined {
  if (!isObject(given) || typeof given.command !== 'string' || given.command.trim() === '')
    return undefined;
  if (given.command.includes('\0') || byteLength(given.command) > MOST_BYTES.command)
    return undefined;
  const listed: unknown = given.files ?? [];
  if (!Array.isArray(listed) || !listed.every(isFile)) return undefined;
  const files = listed.map(({ path, content }) => ({ path: path.replace(/^\.\//, ''), content }));
  const patch =
    typeof given.patch === 'string' && given.patch.trim() !== '' ? given.patch : undefined;
  return { files, command: given.command, patch };
}

function isFile(file: unknown): file is Reproduction['files'][number] {
  if (!isObject(file) || typeof file.path !== 'string' || typeof file.content !== 'string')
    return false;
  const parts = file.path.replace(/^\.\//, '').split('/');
  const isName = (part: string): boolean =>
    !/^(?:\.{0,2}|\.git)$|[\\\p{Cc}\p{Cs}]/iu.test(part) && byteLength(part) <= MOST_BYTES.name;
  return parts.every(isName) && byteLength(file.path) <= MOST_BYTES.path;
}

function textOf(value: unknown): string {
  if (value === undefined || value === null) return '';
  return scrubSecrets(typeof value === 'string' ? value : JSON.stringify(value)).trim();
}
