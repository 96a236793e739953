import { byteLength, type Subject, type SubjectFile } from '@plenum/core';
import { isPlainPath } from '../system/confined.js';
import { describeChange } from './change.js';
import { reasonToSkip } from './changed-files.js';
import { readable } from '../workspaces/content.js';
import { formatDiff } from './diff-format.js';
import { diffTooLarge, emptySubject, MOST_DIFF_BYTES } from './errors.js';
import { guidesOf } from './instructions.js';
import type { GitProject, Project } from './project.js';
import { readDiff, type Patch } from './read-diff.js';
import { markedFiles, secretsOf, type Secrets } from './rules.js';
import { checkoutState, headState, isSameEntry, patchedState, type State } from './states.js';

const TITLE = 'the diff';
const NO_VIEWS = 'so reviewers see the diff alone, and nothing can be reproduced.';

export async function freezeDiff(project: Project, text: string): Promise<Subject> {
  if (byteLength(text) > MOST_DIFF_BYTES) throw diffTooLarge();
  if (text.trim() === '') throw emptySubject(TITLE, ['It is empty.']);
  const patches = readDiff(text, project.warnings);
  const subject =
    (project.repository && (await applied(project, patches))) ??
    (await asWritten(project, patches));
  return { ...subject, untrusted: true };
}

/**
 * Applies the diff to `HEAD`, or else reverses it on a checkout that has it. `undefined` if neither
 * fits.
 */
async function applied(
  project: GitProject,
  patches: readonly Patch[],
): Promise<Subject | undefined> {
  const { prefix } = project.repository;
  const anchor = await headState(project.repository);
  const texts = lineEndingVariants(patches);
  // git names files from the top of the repository, and other tools from where they run.
  const isFromTop = patches.some((patch) => pathOf(patch).startsWith(prefix));
  const folder = isFromTop ? '' : prefix;
  const flags = folder ? [`--directory=${folder}`] : [];
  if (patches.every(({ hunks }) => !hunks.includes('\n '))) flags.push('--unidiff-zero');

  async function patched(state: State, ...more: string[]): Promise<State | undefined> {
    for (const text of texts) {
      const result = await patchedState(project, state, text, [...flags, ...more]);
      if (result) return result;
    }
    return undefined;
  }

  const forward = await patched(anchor);
  const head = forward ?? (await checkoutState(project));
  const base = forward ? anchor : await patched(head, '--reverse');
  if (!base) return undefined;

  const local = inProject(patches, isFromTop ? prefix : '');
  const trusted = forward ? base : await onlyRealFiles(base, head, anchor);
  const secrets = await secretsOf(project, trusted);
  // Once the diff is applied, nothing shows that a file is a copy of a secret.
  const copies = new Set<string>();
  const has = (path: string): boolean => copies.has(path) || secrets.has(path);
  for (const patch of local) if (patch.names.some(has)) copies.add(pathOf(patch));
  const subject = await describeChange(
    project,
    { title: TITLE, base, head, anchor, trusted },
    { ...secrets, has },
  );

  const lacking = await filesOf(
    project,
    local.filter(({ binary }) => binary === ''),
    secrets,
  );
  const notes = lacking.map(
    ({ path }) => `The diff lacks the content of ${path}, so workspaces lack its change.`,
  );
  return {
    ...subject,
    files: [...subject.files, ...lacking],
    warnings: [...subject.warnings, ...notes],
  };
}

/**
 * Keeps only the files of `base` that the repository really has. A base made by reversing a diff
 * holds any line that the diff claims to remove, so a diff could plant instructions in `CLAUDE.md`.
 */
async function onlyRealFiles(base: State, ...real: State[]): Promise<State> {
  const known = await Promise.all(real.map((state) => state.entries()));
  const entries = [...(await base.entries())].filter(([path, entry]) =>
    known.some((it) => isSameEntry(it.get(path), entry)),
  );
  return { ...base, entries: () => Promise.resolve(new Map(entries)) };
}

/**
 * The patch with and without carriage returns: a mail program may have added them, or they may be
 * real.
 */
function lineEndingVariants(patches: readonly Patch[]): string[] {
  const text = patches
    .filter(({ binary }) => binary !== '')
    .map((patch) => formatDiff(patch, patch.details, patch.hunks) + (patch.binary ?? ''))
    .join('');
  const both = [text, text.replaceAll('\r\n', '\n')];
  const wasConverted = patches.some(({ hunks }) => hunks.split('\n', 1)[0]?.endsWith('\r'));
  return [...new Set(wasConverted ? both.reverse() : both)];
}

async function asWritten(project: Project, patches: readonly Patch[]): Promise<Subject> {
  const base = project.repository && (await headState(project.repository));
  const secrets = await secretsOf(project, base);
  const local = inProject(patches, project.repository?.prefix ?? '');
  const files = await filesOf(project, local, secrets, base);
  const guides = project.repository && base ? await guidesOf(project, base, secrets) : [];
  const why = base ? 'The diff fits neither HEAD nor the checkout' : 'There is no repository';
  const warnings = [...project.warnings, `${why}, ${NO_VIEWS}`];
  return {
    title: TITLE,
    kind: 'change',
    base: null,
    head: null,
    files,
    guides,
    untrusted: true,
    warnings,
  };
}

async function filesOf(
  project: Project,
  patches: readonly Patch[],
  secrets: Secrets,
  base?: State,
) {
  const paths = patches.flatMap(({ names }) => names).filter(isPlainPath);
  const marks =
    project.repository && base
      ? await markedFiles(project, base, paths)
      : new Map<string, undefined>();
  const files = new Map<string, SubjectFile>();
  for (const patch of patches) {
    const { from, names, details, binary } = patch;
    const path = pathOf(patch);
    const hunks = readable(Buffer.from(patch.hunks));
    // A series of mails may change one file several times.
    const earlier = files.get(path);
    const wasSecret = files.get(from ?? path)?.skipped === 'secret';
    const skipped = wasSecret
      ? 'secret'
      : (reasonToSkip(names, secrets, marks) ??
        (binary === undefined ? earlier?.skipped : 'binary'));
    const file = from === undefined || from === path ? { path } : { path, oldPath: from };
    const diff =
      earlier && earlier.diff.includes('\n@@ ')
        ? earlier.diff + hunks
        : formatDiff(patch, details, hunks);
    files.set(path, skipped ? { ...file, skipped, diff: '' } : { ...file, diff });
  }
  return [...files.values()];
}

function inProject(patches: readonly Patch[], prefix: string): Patch[] {
  const local = (path: string): string =>
    path.startsWith(prefix) ? path.slice(prefix.length) : path;
  return patches.map(({ from, to, names, ...rest }) => ({
    ...rest,
    from: from && local(from),
    to: to && local(to),
    names: names.map(local),
  }));
}

function pathOf({ from, to }: Patch): string {
  return to ?? from ?? '';
}
