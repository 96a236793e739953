import { titleOf } from '../../documents/text.js';
import { PlenumError } from '../../engine/errors.js';
import { openRun } from '../../runtime/open-run.js';
import type { OpenOptions } from '../../runtime/find-run.js';
import { PLENUM } from './artifacts/notes.js';
import { baseOf } from './change/diff.js';
import { decksOf, inRoot, portsOf, type MergedIdea } from './host.js';
import type { DeckOptions } from './options.js';
import { outcomeOf } from './outcome.js';
import { UNRECORDED } from './reading/build.js';
import { subjectOf } from './reading/folder.js';
import { loadIdea, type Idea } from './reading/idea.js';
import { refuse } from './refuse.js';
import { implementerOf } from './roles.js';

export interface MergeOptions
  extends Omit<DeckOptions, 'base' | 'trust' | 'workspace'>, Pick<OpenOptions, 'protocols'> {
  /** Makes one ordinary commit, in place of a merge that keeps the idea's own. */
  squash?: boolean;
  /** The commit's message. A squash is otherwise named after the task. */
  message?: string;
}

const LONGEST_TITLE = 72;

/**
 * Brings a complete local-dir idea, code and record, onto the current branch. Of an idea that ended
 * with its design it brings the record. It refuses what `verify` refuses, with `NOT_VERIFIED`. On a
 * conflict it throws `MERGE_CONFLICT`, and leaves the merge for the user to finish with git.
 */
export async function mergeIdea(slug: string, options: MergeOptions): Promise<MergedIdea> {
  const { squash, message, cwd, env, host, signal, protocols, transport, codebase } = options;
  const run = await openRun(slug, { cwd, env, host, signal, protocols, transport, codebase });
  const idea = await loadIdea(portsOf(slug, options));
  const { record, branch } = idea;
  if (record.merged !== undefined) {
    const next = `Run \`plenum approve ${slug}\` once it is complete, or merge them on the forge.`;
    refuse('INVALID_OPTION', `${slug} is merged through its pull requests.`, next);
  }
  if (message?.trim() === '') {
    refuse('INVALID_OPTION', 'The commit message is empty.', 'Give a text, or leave it out.');
  }

  const { violations } = await run.verify();
  if (violations.length > 0) {
    const lines = violations.map((it) => `- ${it.file ? `${it.file}: ` : ''}${it.message}`);
    throw new PlenumError('NOT_VERIFIED', [`${slug} does not verify.`, ...lines].join('\n'), {
      next: `Nothing was merged. Put that right, until \`plenum verify ${slug}\` passes.`,
    });
  }
  const isBuilt = record.status === 'complete';
  if (!isBuilt) refuseUnfinished(idea);
  const { commit } = record.build;
  if (isBuilt && (commit === undefined || commit === UNRECORDED)) {
    const next = 'Merge its branch with git.';
    refuse('NOT_VERIFIABLE', `${slug} does not say which commit was reviewed.`, next);
  }

  const reviewed = isBuilt && commit ? { commit, base: baseOf(idea) } : undefined;
  const author = isBuilt ? implementerOf(record) : PLENUM;
  const request = {
    slug,
    author,
    description: titleOf(subjectOf(idea.folder), LONGEST_TITLE),
    branch,
    reviewed,
    squash,
    message,
  };
  return decksOf(options).merge(inRoot(options), request, options);
}

function refuseUnfinished(idea: Idea): void {
  const { slug, record } = idea;
  if (record.status === 'abandoned') {
    refuse(
      'IDEA_CLOSED',
      `${slug} is abandoned.`,
      'Its branches are kept, for you to use with git.',
    );
  }
  const endsWithDesign = record.policy.designOnly || outcomeOf(idea).supersededBy !== null;
  if (record.design.concluded && endsWithDesign) return;
  const next = `See what it waits for with \`plenum status ${slug}\`.`;
  refuse('IDEA_UNFINISHED', `${slug} is not complete yet.`, next);
}
