import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { LIMITS, messageOf, plural, UsageError } from '@plenum/core';
import type { Subject, SubjectFile, View } from '@plenum/core';
import { isPlainPath, statOf } from '../system/confined.js';
import { asUtf8, isBinary, isPlainText, readable, strayBytes } from '../workspaces/content.js';
import { emptySubject } from './errors.js';
import { AGENT_SETTINGS, isAgentSetting, isInstruction } from '../workspaces/instructions.js';
import { addGuide, GUIDES, guidesOf } from './instructions.js';
import type { GitProject, Project } from './project.js';
import { secretsOf, type Secrets } from './rules.js';
import { checkoutState, headState } from './states.js';
import { viewsOf } from './views.js';

type Surroundings = Pick<Subject, 'base' | 'guides'> & { head: View; forAgents: View };

export async function freezeDocuments(
  project: Project,
  given: readonly string[],
): Promise<Subject> {
  if (given.length === 0) throw emptySubject('an empty list of documents');
  // There is no change to distrust here, so the `.plenumignore` on disk applies.
  const secrets = await secretsOf(project);
  const read = given.map((name) => readDocument(project, name, secrets));
  const files = [...new Map(read.map((file) => [file.path, file])).values()];
  const { base, guides, head, forAgents } = project.repository
    ? await inRepository(project, files, secrets)
    : inFolder(project, files, secrets);

  return {
    title:
      files.length > 3
        ? plural(files.length, 'document')
        : files.map(({ path }) => path).join(', '),
    ...{ kind: 'documents', base, head: null, files, guides, untrusted: false },
    views: { head, base: head, forAgents },
    warnings: [...project.warnings],
  };
}

async function inRepository(
  project: GitProject,
  files: SubjectFile[],
  secrets: Secrets,
): Promise<Surroundings> {
  const { prefix } = project.repository;
  const [base, head] = await Promise.all([headState(project.repository), checkoutState(project)]);
  const views = await viewsOf(project, { base, head, anchor: base }, secrets, files);
  const entries = await head.entries();
  const ignored = files.filter(({ path }) => !entries.has(prefix + path));
  const guides = await guidesOf(project, base, secrets);
  return { base: base.commit, guides, ...withDocuments(views, ignored) };
}

/** Without git, only the documents are frozen. The files around them are as they are at each turn. */
function inFolder(project: Project, files: SubjectFile[], secrets: Secrets): Surroundings {
  const paths = files.map(({ path }) => path);
  const guides: Subject['guides'] = [];
  for (const name of GUIDES) {
    const file = join(project.root, name);
    if (paths.includes(name) || project.isOwn(name) || secrets.has(name) || !statOf(file)?.isFile())
      continue;
    addGuide(guides, name, readFileSync(file), project.warnings);
  }
  const head: View = { source: { type: 'project' } };
  const hidden = [
    ...AGENT_SETTINGS,
    ...paths.filter((path) => isPlainPath(path) && instructs(path)),
  ];
  return { base: null, guides, ...withDocuments({ head, forAgents: { ...head, hidden } }, files) };
}

function withDocuments(
  { head, forAgents }: Pick<Surroundings, 'head' | 'forAgents'>,
  files: SubjectFile[],
) {
  const texts = files.flatMap(({ path, text }) =>
    text !== undefined && isPlainPath(path) ? [[path, text] as const] : [],
  );
  const lay = (view: View, some: typeof texts): View => ({
    ...view,
    files: { ...view.files, ...Object.fromEntries(some) },
  });
  return {
    head: lay(head, texts),
    forAgents: lay(
      forAgents,
      texts.filter(([path]) => !instructs(path)),
    ),
  };
}

function instructs(path: string): boolean {
  return isInstruction(path) || isAgentSetting(path);
}

function readDocument(project: Project, name: string, secrets: Secrets): SubjectFile {
  const refuse = (code: string, problem: string, next: string) =>
    new UsageError(code, `The document ${name} ${problem}.`, { next });
  const file = resolve(project.root, name);
  if (!existsSync(file)) throw refuse('INPUT_MISSING', 'does not exist', 'Check the path.');
  const named = relative(project.root, file);
  const real = relative(realpathSync(project.root), realpathSync(file));
  const path = isPlainPath(named) || !isPlainPath(real) ? named : real;
  if (project.isOwn(real)) {
    throw refuse(
      'OUTPUT_IS_INPUT',
      "is among Plenum's own files",
      'Name another output, or review a copy.',
    );
  }
  const stats = statSync(file);
  if (!stats.isFile()) throw refuse('INVALID_DOCUMENT', 'is not a file', 'Name each document.');
  if (secrets.has(path) || secrets.has(real)) return { path, skipped: 'secret', diff: '' };
  if (stats.size > LIMITS.inputBytes)
    throw refuse('SUBJECT_TOO_LARGE', 'is larger than 1 MiB', 'Split it.');

  let bytes: Buffer;
  try {
    bytes = asUtf8(readFileSync(file));
  } catch (error) {
    throw refuse(
      'INVALID_DOCUMENT',
      `cannot be read: ${messageOf(error)}`,
      'Check who may read it.',
    );
  }
  if (isBinary(bytes)) return { path, skipped: 'binary', diff: '' };
  if (!isPlainText(bytes)) project.warnings.add(strayBytes(path));
  const text = readable(bytes);
  if (text.trim() === '')
    throw refuse('EMPTY_SUBJECT', 'is empty', 'Save it first, or leave it out.');
  return { path, diff: '', text };
}
