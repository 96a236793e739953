import { resolve } from 'node:path';
import { envOf, type RunOptions, type Subject, type SubjectRequest } from '@plenum/core';
import { describeChange } from './change.js';
import { branchRange, namedRange } from './commits.js';
import { freezeDiff } from './diff-subject.js';
import { freezeDocuments } from './documents.js';
import { emptySubject, noRepository } from './errors.js';
import { withProject, type GitProject } from './project.js';
import { checkoutState, headState, stagedState } from './states.js';

export function freeze(
  { range, staged, diff, files }: SubjectRequest,
  options: RunOptions,
  ownFiles: readonly string[],
): Promise<Subject> {
  const root = resolve(options.cwd ?? '.');
  return withProject(root, envOf(options), ownFiles, async (project) => {
    if (files !== undefined) return freezeDocuments(project, files);
    if (diff !== undefined) return freezeDiff(project, diff);
    if (!project.repository) throw noRepository(root);

    const subject = await (range !== undefined
      ? describeChange(project, await namedRange(project.repository, range))
      : staged
        ? stagedWork(project)
        : currentWork(project));
    if (subject.files.length === 0) throw emptySubject(subject.title, subject.warnings);
    return subject;
  });
}

async function stagedWork(project: GitProject): Promise<Subject> {
  const [base, head] = await Promise.all([headState(project.repository), stagedState(project)]);
  return describeChange(project, { title: 'staged work', base, head, anchor: base });
}

async function currentWork(project: GitProject): Promise<Subject> {
  const [base, head] = await Promise.all([headState(project.repository), checkoutState(project)]);
  const title = 'uncommitted work';
  const uncommitted = await describeChange(project, { title, base, head, anchor: base });
  if (uncommitted.files.length > 0 || base.commit === null) return uncommitted;
  return describeChange(project, await branchRange(project.repository));
}
