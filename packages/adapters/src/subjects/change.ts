import { plural, type Subject } from '@plenum/core';
import { describeFiles, listChanges, sidesOf } from './changed-files.js';
import { guidesOf } from './instructions.js';
import type { GitProject } from './project.js';
import { secretsOf, type Secrets } from './rules.js';
import { isSameEntry, type Comparison } from './states.js';
import { viewsOf } from './views.js';

/** The subject that lies between two states. It has no files if they are the same. */
export async function describeChange(
  project: GitProject,
  comparison: Comparison,
  knownSecrets?: Secrets,
): Promise<Subject> {
  const { title, base, head, trusted = base } = comparison;
  const [listed] = await Promise.all([
    listChanges(project, base, head),
    noteOutside(project, comparison),
  ]);
  const changes = listed.filter((change) => {
    const isOwn = sidesOf(change).every(({ path }) => project.isOwn(path));
    if (isOwn && head.commit)
      project.warnings.add(`${change.path} is Plenum's, so it is not reviewed.`);
    return !isOwn;
  });
  const subject = {
    title,
    kind: 'change',
    base: base.commit,
    head: head.commit,
    untrusted: false,
  } as const;
  if (changes.length === 0)
    return { ...subject, files: [], guides: [], warnings: [...project.warnings] };

  const secrets = knownSecrets ?? (await secretsOf(project, trusted));
  const files = await describeFiles(project, trusted, changes, secrets);
  const guides = await guidesOf(project, trusted, secrets);
  const views = await viewsOf(project, comparison, secrets, files);
  return { ...subject, files, guides, views, warnings: [...project.warnings] };
}

async function noteOutside({ repository, warnings }: GitProject, { base, head }: Comparison) {
  const { prefix } = repository;
  if (prefix === '') return;
  const [before, after] = await Promise.all([base.entries(), head.entries()]);
  const { length } = [...new Set([...before.keys(), ...after.keys()])].filter(
    (path) => !path.startsWith(prefix) && !isSameEntry(before.get(path), after.get(path)),
  );
  if (length > 0)
    warnings.add(`The review leaves out ${plural(length, 'changed file')} outside ${prefix}.`);
}
