import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DECK_DIR, endOf, PlenumError, PROTOCOL_CHANGELOG } from '@plenum/core';
import { UsageError, type MergedIdea, type MergeRequest } from '@plenum/core';
import { codeChanges } from '../../codebase/merges.js';
import { squashFile, squashText } from '../../codebase/squash.js';
import type { IdeaCode } from '../../deck/code-paths.js';
import { ignoresDeck, textsAt } from '../../deck/record-home.js';
import { statOf } from '../../system/confined.js';
import { commitExactly } from '../../system/git-commit-exactly.js';
import { draftCommit, refusalOf } from '../../system/git-commit.js';
import { refuseMidOperation, type CommitOptions, type Draft } from '../../system/git-commit.js';
import { ANY_LINE_ENDINGS, runHook, type Hooked } from '../../system/git-hooks.js';
import { currentBranch, dirtyPaths, findRepository, gitPath } from '../../system/git-repository.js';
import { onPaths, type Env, type Git } from '../../system/git.js';
import { namedPaths } from '../../system/named-paths.js';
import { putDeckFile } from '../../transports/deck-writer.js';
import { asOnlyPublisher } from '../../transports/intent.js';
import { isRecordOf, planMerge, type MergePlan } from './plan-merge.js';

type Options = CommitOptions & { root: string; env: Env };

const MOST_NAMED = 10;

/**
 * git merges the code. The verified record is then copied over the result, so it never conflicts.
 * Only a conflict in the code leaves anything uncommitted.
 */
export async function mergeIdea(request: MergeRequest, options: Options): Promise<MergedIdea> {
  const repository = await findRepository(options.root, options.env);
  if (!repository) {
    throw new UsageError('NOT_VERSIONED', `${options.root} is not in git.`, {
      next: 'There is nothing to merge: the files of the idea are in the project.',
    });
  }
  const idea = { ...repository, branch: request.branch };
  const { git } = idea;
  return asOnlyPublisher(options.root, async () => {
    refuseMidOperation(idea);
    const plan = await planMerge(idea, request);
    const into = (await currentBranch(git)) ?? null;
    const result = { slug: request.slug, into, commit: null, branches: plan.branches };
    if (plan.code === undefined && plan.paths.length === 0) return result;
    const log = `${idea.prefix}${DECK_DIR}/${PROTOCOL_CHANGELOG}`;
    await refuseWorkInTheWay(git, [...plan.paths, log]);

    const draft = await draftOf(idea, request, plan, options);
    const conflicts = await mergeCode(idea, request, plan, draft);
    try {
      await stageRecord(idea, request, plan, conflicts, options.root);
      // Whoever settles a conflict is the author, so that message names no agent in a trailer.
      const { text } = await draftOf(idea, request, plan, { ...options, commitAuthor: 'agent' });
      await leaveForCommit(git, request, plan, text);
      if (conflicts.length === 0)
        return { ...result, commit: await commitStaged(idea, request, draft) };
    } catch (error) {
      await git.attempt(['reset', '--quiet', '--merge']);
      throw error;
    }
    throw new PlenumError(
      'MERGE_CONFLICT',
      `${idea.branch.name} conflicts in ${namedPaths(conflicts, MOST_NAMED)}.`,
      {
        next: 'Resolve that, `git add` the files and run `git commit`. `git reset --merge` undoes the merge.',
      },
    );
  });
}

/** git itself refuses to touch a file of the code that has uncommitted changes. */
async function refuseWorkInTheWay(git: Git, record: readonly string[]): Promise<void> {
  const staged = await stagedPaths(git);
  const dirty = await dirtyPaths(git, record);
  const paths = [...new Set([...staged, ...dirty.map(({ path }) => path)])];
  if (paths.length === 0) return;
  const message = `Uncommitted changes are in the way of the merge: ${namedPaths(paths, MOST_NAMED)}.`;
  throw new PlenumError('GIT_BUSY', message, { next: 'Commit or stash them, then try again.' });
}

/** Drafts the commit. The implementer is the author of a squash, and the user of a merge. */
async function draftOf(idea: IdeaCode, request: MergeRequest, plan: MergePlan, options: Options) {
  const draft = await draftCommit(idea.git, request, options, request.message);
  if (request.squash) return draft;
  const source = plan.code ? `branch '${idea.branch.name}'` : `the record of ${request.slug}`;
  const { GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: email } = draft.env;
  const env: Env = name ? { ...draft.env, GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email } : {};
  return { ...draft, env, text: request.message ?? `Merge ${source}` };
}

/** Resolves to the files that conflict. */
async function mergeCode(idea: IdeaCode, request: MergeRequest, plan: MergePlan, { env }: Draft) {
  const { git } = idea;
  if (plan.code === undefined) return [];
  const { start, head } = plan.code;
  // A merge would also bring the commits below the idea's own, which the user may have dropped.
  const own = ['commit-tree', '--no-gpg-sign', '-p', start, '-m', idea.branch.name];
  const merge = request.squash
    ? ['cherry-pick', '--no-commit', await git.run([...own, `${head}^{tree}`], { env })]
    : ['merge', '--quiet', '--no-autostash', '--no-commit', '--no-ff', head];
  const merged = await git.patiently(merge, { env });
  const conflicts = await git.list([
    'diff',
    '--name-only',
    '-z',
    '--no-relative',
    '--diff-filter=U',
  ]);
  if (merged.ok || conflicts.length > 0)
    return conflicts.filter((path) => !isRecordOf(idea, request.slug, path));
  throw new PlenumError(
    'GIT_FAILED',
    `git cannot merge ${idea.branch.name}:\n${endOf(merged.said)}`,
    {
      next: 'Mend what git reports, then try again.',
    },
  );
}

async function stageRecord(
  idea: IdeaCode,
  { slug, squash, reviewed }: MergeRequest,
  { code, record, paths }: MergePlan,
  conflicts: readonly string[],
  root: string,
): Promise<void> {
  const { git, prefix } = idea;
  const inDeck = (path: string): string => `${prefix}${DECK_DIR}/${path}`;
  async function add(path: string, text: string): Promise<void> {
    putDeckFile(root, path, Buffer.from(text));
    await git.run(...onPaths([...ANY_LINE_ENDINGS, 'add', '-f'], [inDeck(path)]));
  }

  // The code's branch may have an older copy of the record.
  const brought = (await stagedPaths(git)).filter((path) => isRecordOf(idea, slug, path));
  const own = [...new Set([...paths, ...brought])];
  const restore = ['restore', `--source=${record}`, '--staged', '--worktree'];
  if (own.length > 0) await git.run(...onPaths(restore, own));

  // All ideas share this file, so only this one's entry is taken.
  const logs = ['HEAD', record].map((commit) => `${commit}:${inDeck(PROTOCOL_CHANGELOG)}`);
  const [ours = '', theirs = ''] = await textsAt(git, logs);
  const heading = `: ${slug}\n`;
  const entry = theirs.split(/(?=^## )/m).find((section) => section.includes(heading));
  if (entry && !ours.includes(heading)) {
    await add(PROTOCOL_CHANGELOG, ours ? `${ours}\n${entry}` : theirs);
  }

  if (!squash || !code || !reviewed || (await ignoresDeck(idea, slug))) return;
  const changes = await (conflicts.length > 0
    ? codeChanges(idea, code.start, code.head)
    : codeChanges(idea, 'HEAD', await git.run(['write-tree'])));
  if (changes.size > 0) await add(squashFile(slug), squashText(reviewed.commit, changes));
}

/** Leaves what `git commit` needs to finish the merge, whoever runs it. */
async function leaveForCommit(git: Git, { squash }: MergeRequest, plan: MergePlan, text: string) {
  const parents = [plan.code?.head, plan.keepsRecordHistory && plan.record].filter((it) => it);
  const write = async (name: string, content: string) =>
    writeFileSync(await gitPath(git, name), content);
  await write('MERGE_MSG', `${text}\n`);
  if (squash || parents.length === 0) return;
  await write('MERGE_HEAD', `${parents.join('\n')}\n`);
  await write('MERGE_MODE', 'no-ff');
}

/** As with a commit of the deck, a hook may refuse it, and cannot change what was reviewed. */
async function commitStaged(idea: IdeaCode, { squash }: MergeRequest, draft: Draft) {
  const { git } = idea;
  const paths = await stagedPaths(git);
  if (squash && paths.length === 0) {
    await git.run(['reset', '--quiet', '--merge']);
    return null;
  }
  const files = paths.map((path) => join(git.dir, path)).filter((it) => statOf(it)?.isFile());
  const merged = files.map((file) => ({ file, bytes: readFileSync(file) }));
  const restore = (): void => {
    for (const { file, bytes } of merged) {
      if (!statOf(file) || !readFileSync(file).equals(bytes)) writeFileSync(file, bytes);
    }
  };
  const how = { commit: commitIndex, restore, isMerge: !squash };
  const refusal = await commitExactly(idea, paths, draft, how);
  if (refusal !== undefined) throw refused(refusal);
  const commit = await git.run(['rev-parse', 'HEAD']);
  if (!squash) await runHook(idea, 'post-merge', ['0'], draft.env);
  return commit;
}

/**
 * Commits the index as it is. Staging again could change a reviewed file's line endings or mode.
 */
async function commitIndex({ git, hooksDir }: Hooked, { text, env }: Draft) {
  const commit = ['commit', '--quiet', '--cleanup=whitespace', '-m', text];
  const committed = await git.with([`core.hooksPath=${hooksDir}`], env).patiently(commit);
  return committed.ok ? undefined : refusalOf(git, committed.said);
}

function stagedPaths(git: Git): Promise<string[]> {
  const staged = ['diff-index', '--cached', '--ignore-submodules=none', '--name-only', '-z'];
  return git.list([...staged, 'HEAD', '--']);
}

function refused(said: string): PlenumError {
  return new PlenumError(
    'COMMIT_REFUSED',
    `git refused the commit, so nothing is merged:\n${said}`,
    {
      next: 'Mend that or pass --no-verify, then try again.',
    },
  );
}
