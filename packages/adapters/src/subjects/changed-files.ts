import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS, PlenumError, type SubjectFile } from '@plenum/core';
import { literal } from '../system/git.js';
import type { TreeEntry } from '../workspaces/project-files.js';
import { asUtf8, contentsOf, isBinary, isPlainText, MOST_FILE_MIB } from '../workspaces/content.js';
import { readable, strayBytes } from '../workspaces/content.js';
import { quote } from '../system/git-quoting.js';
import { formatDiff } from './diff-format.js';
import { diffTooLarge, MOST_DIFF_BYTES } from './errors.js';
import type { GitProject } from './project.js';
import { markedFiles, type Secrets } from './rules.js';
import type { State } from './states.js';

/** Its path is relative to the project. */
type Side = TreeEntry & { path: string };

export interface Change {
  path: string;
  before?: Side;
  after?: Side;
}

type Versions = Record<'before' | 'after', Buffer>;

const EMPTY = Buffer.alloc(0);

export async function listChanges(project: GitProject, base: State, head: State) {
  const { git, prefix } = project.repository;
  const flags = ['-r', '-z', '--raw', '--no-abbrev', '-M', '-l1000', '--ignore-submodules=none'];
  const within = prefix ? [literal(prefix)] : [];
  const listed = await git.list(['diff-tree', ...flags, base.tree, head.tree, '--', ...within]);
  const changes: Change[] = [];
  for (let at = 0; at < listed.length;) {
    const [oldMode = '', mode = '', oldId = '', id = '', status = ''] =
      listed[at++]?.slice(1).split(' ') ?? [];
    const oldPath = listed[at++]?.slice(prefix.length) ?? '';
    const path = status.startsWith('R') ? (listed[at++]?.slice(prefix.length) ?? '') : oldPath;
    changes.push({
      path,
      before: status === 'A' ? undefined : { path: oldPath, mode: oldMode, id: oldId },
      after: status === 'D' ? undefined : { path, mode, id },
    });
  }
  return changes;
}

/** Each change with its diff, or with the reason why it has none. */
export async function describeFiles(
  project: GitProject,
  base: State,
  changes: readonly Change[],
  secrets: Secrets,
): Promise<SubjectFile[]> {
  const paths = changes.flatMap(sidesOf).map(({ path }) => path);
  const marks = await markedFiles(project, base, paths);
  const skipped = new Map(
    changes.map((it) => [
      it,
      reasonToSkip(
        sidesOf(it).map(({ path }) => path),
        secrets,
        marks,
      ),
    ]),
  );
  const wanted = changes.filter((change) => !skipped.get(change));
  const contents = await contentsOf(project.repository.git, wanted.flatMap(sidesOf));
  const shown = new Map<Change, Versions>();
  for (const change of wanted) {
    const versions = textVersions(project, change, contents);
    if (!versions) continue;
    shown.set(change, versions);
    if (!secrets.onlyCheckoutHas(change.path)) continue;
    project.warnings.add(
      `${change.path} is reviewed: your .plenumignore names it, but the base's does not.`,
    );
  }
  const hunks = await hunksOf(project, shown);

  return changes.map((change) => {
    const { path, before, after } = change;
    const names = before && before.path !== path ? { path, oldPath: before.path } : { path };
    const bytes = shown.get(change)?.after;
    if (!bytes) return { ...names, skipped: skipped.get(change) ?? 'binary', diff: '' };
    const sides = { from: before?.path, to: after?.path };
    const diff = formatDiff(sides, detailsOf(change), hunks.get(change) ?? '');
    const isKept = after && bytes.length <= LIMITS.inputBytes;
    return isKept ? { ...names, diff, text: readable(bytes) } : { ...names, diff };
  });
}

/**
 * Why a file's diff is left out. A renamed secret is still skipped, but a file is skipped as
 * generated or binary only if both of its names are marked.
 */
export function reasonToSkip(
  paths: readonly string[],
  secrets: Secrets,
  marks: ReadonlyMap<string, SubjectFile['skipped']>,
): SubjectFile['skipped'] {
  if (paths.some((path) => secrets.has(path))) return 'secret';
  return paths.every((path) => marks.has(path)) ? marks.get(paths.at(-1) ?? '') : undefined;
}

export function sidesOf({ before, after }: Change): Side[] {
  return [before, after].filter((side) => side !== undefined);
}

/**
 * A file's text before and after, or `undefined` if it is binary. One that was binary is shown as
 * new.
 */
function textVersions(
  { warnings }: GitProject,
  { path, ...sides }: Change,
  contents: ReadonlyMap<string, Buffer>,
): Versions | undefined {
  const read = (side?: Side) => (side ? contents.get(side.id) : EMPTY);
  const [old, now] = [read(sides.before), read(sides.after)];
  if (!old || !now) {
    warnings.add(`${path} is larger than ${MOST_FILE_MIB} MiB, so it is taken for binary.`);
    return undefined;
  }
  const [before, after] = [asUtf8(old), asUtf8(now)];
  const wasBinary = isBinary(before);
  if (isBinary(after) || (wasBinary && !sides.after)) {
    if (sides.before && !wasBinary) warnings.add(`The change turns ${path} from text to binary.`);
    return undefined;
  }
  if (!isPlainText(after)) warnings.add(strayBytes(path));
  return { before: wasBinary ? EMPTY : before, after };
}

function detailsOf({ before, after }: Change): string[] {
  if (!before) return [`new file mode ${after?.mode ?? ''}`];
  if (!after) return [`deleted file mode ${before.mode}`];
  const modes = [`old mode ${before.mode}`, `new mode ${after.mode}`];
  const names = [`rename from ${quote(before.path)}`, `rename to ${quote(after.path)}`];
  return [
    ...(before.mode === after.mode ? [] : modes),
    ...(before.path === after.path ? [] : names),
  ];
}

/** Compares numbered copies outside the repository, where no setting or attribute applies. */
async function hunksOf(project: GitProject, files: ReadonlyMap<Change, Versions>) {
  if (files.size === 0) return new Map<Change, string>();
  const dir = project.newFolder();
  for (const side of ['before', 'after'] as const) {
    mkdirSync(join(dir, side));
    for (const [index, versions] of [...files.values()].entries()) {
      writeFileSync(join(dir, side, String(index)), versions[side]);
    }
  }
  const compare = ['-C', dir, 'diff', '--no-index', '--text', '--no-renames', 'before', 'after'];
  const result = await project.plainGit.attempt(compare);
  // It also exits 1 when it finds a difference.
  if (!result.ok && result.exitCode !== 1) {
    throw new PlenumError('GIT_FAILED', `git diff failed: ${result.said.slice(-500)}`);
  }

  const changes = [...files.keys()];
  const hunks = new Map<Change, string>();
  const parts = `\n${readable(result.bytes)}`.slice(0, -1).split('\ndiff --git a/before/').slice(1);
  for (const part of parts) {
    const change = changes[parseInt(part, 10)];
    if (change) hunks.set(change, `${part.slice(part.indexOf('\n@@ ') + 1)}\n`);
  }
  if (result.bytes.length <= MOST_DIFF_BYTES) return hunks;
  throw diffTooLarge([...hunks].sort(([, a], [, b]) => b.length - a.length)[0]?.[0].path);
}
