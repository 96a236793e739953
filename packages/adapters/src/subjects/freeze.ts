import { resolve } from 'node:path';
import { envOf, type RunOptions, type Subject, type SubjectRequest } from '@plenum/core';
import { describeChange } from './change.js';
import { branchRange, namedRange, sinceFork } from './commits.js';
import { freezeDiff } from './diff-subject.js';
import { freezeDocuments } from './documents.js';
import { emptySubject, noRepository } from './errors.js';
import { withProject, type GitProject, type Project } from './project.js';
import { checkoutState, headState, stagedState } from './states.js';

export function freeze(
  request: SubjectRequest,
  options: RunOptions,
  ownFiles: readonly string[],
): Promise<Subject> {
  return withProject(resolve(options.cwd ?? '.'), envOf(options), ownFiles, async (project) => {
    const subject = await subjectOf(project, request, options);
    if (subject.files.length === 0) throw emptySubject(subject.title, subject.warnings);
    return subject;
  });
}

async function subjectOf(
  project: Project,
  request: SubjectRequest,
  options: RunOptions,
): Promise<Subject> {
  const { range, staged, pr, diff, files } = request;
  if (files !== undefined) return freezeDocuments(project, files);
  if (diff !== undefined) return freezeDiff(project, diff);
  if (!project.repository) throw noRepository(project.root);
  if (pr !== undefined) return pullRequest(project, pr, options);
  if (range === undefined) return staged ? stagedWork(project) : currentWork(project);
  return describeChange(project, await namedRange(project.repository, range));
}

async function pullRequest(
  project: GitProject,
  pr: number | string,
  options: RunOptions,
): Promise<Subject> {
  const { findPullRequest } = await import('../forges/pull-request.js');
  const { url, number, base, head, noun, warnings } = await findPullRequest(
    project.root,
    pr,
    options,
  );
  for (const warning of warnings) project.warnings.add(warning);
  const comparison = await sinceFork(project.repository, `${noun} #${number}`, [base], head);
  const subject = await describeChange(project, comparison);
  return { ...subject, untrusted: true, request: { url, number, head } };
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
