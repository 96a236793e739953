import { UsageError } from '@plenum/core';

export const MOST_DIFF_BYTES = 8 * 2 ** 20;

export function noRepository(root: string): UsageError {
  return new UsageError('NOT_VERSIONED', `${root} is not in a git repository.`, {
    next: 'Run this in a repository, or give a diff with --diff or documents with --file.',
  });
}

export function emptySubject(title: string, reasons: readonly string[] = []): UsageError {
  const message = [`There is nothing to review in ${title}.`, ...reasons].join(' ');
  return new UsageError('EMPTY_SUBJECT', message, {
    next: 'Name a range such as main..feature, a commit, a diff or a document.',
  });
}

export function diffTooLarge(largestFile?: string): UsageError {
  const largest = largestFile === undefined ? '' : ` Its largest file is ${largestFile}.`;
  return new UsageError('SUBJECT_TOO_LARGE', `The diff is larger than 8 MiB.${largest}`, {
    next: 'Review it in smaller steps, or mark generated files in .gitattributes and commit that first.',
  });
}
