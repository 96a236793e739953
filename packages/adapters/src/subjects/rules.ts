import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeWayFor } from '../system/confined.js';
import { encodeNames } from '../system/file-names.js';
import { LINK_MODE } from '../workspaces/project-files.js';
import { IGNORE_FILE, rulesIn, userRules, withheldBy } from '../workspaces/withheld.js';
import type { Withheld } from '../workspaces/withheld.js';
import { isAttributes } from '../workspaces/commit-source.js';
import { contentsOf } from '../workspaces/content.js';
import { follow } from '../workspaces/links.js';
import type { GitProject, Project } from './project.js';
import { entriesWhere, type State } from './states.js';

// The base's rules decide what a review leaves out, so that a change cannot hide its own files.

export interface Secrets {
  has: Withheld;
  /** Whether these rules are the same as the checkout's, which workspaces follow. */
  matchesCheckout: boolean;
  onlyCheckoutHas: Withheld;
}

/**
 * The secret paths, by the base's `.plenumignore`. With no base commit, the file on disk applies.
 */
export async function secretsOf(project: Project, base?: State): Promise<Secrets> {
  const onDisk = userRules(join(project.root, IGNORE_FILE));
  const hasBase = project.repository && base && (await base.entries()).size > 0;
  const rules = hasBase ? await committedRules(project, base) : onDisk;
  const [has, checkoutHas] = [withheldBy(rules), withheldBy(onDisk)];
  return {
    has,
    matchesCheckout: rules === onDisk,
    onlyCheckoutHas: (path) => rules !== onDisk && checkoutHas(path) && !has(path),
  };
}

async function committedRules({ repository }: GitProject, base: State): Promise<string> {
  const { git, prefix } = repository;
  const { bytes } = await follow(git, await base.entries(), prefix + IGNORE_FILE);
  return bytes ? rulesIn(bytes, `The base's ${IGNORE_FILE}`) : '';
}

/** Those of the project's `paths` that the base's `.gitattributes` mark. */
export async function markedFiles(
  project: GitProject,
  base: State,
  paths: readonly string[],
): Promise<Map<string, 'binary' | 'generated'>> {
  const { git, prefix } = project.repository;
  const marks = new Map<string, 'binary' | 'generated'>();
  const files = entriesWhere(
    await base.entries(),
    (path, { mode }) => isAttributes(path) && mode !== LINK_MODE,
  );
  if (files.length === 0 || paths.length === 0) return marks;

  // Ask git in a scratch repository, so that the user's other attributes do not apply.
  const dir = project.newFolder();
  const contents = await contentsOf(git, [...new Map(files).values()]);
  for (const [path, { id }] of files) {
    writeFileSync(encodeNames(makeWayFor(dir, path)), contents.get(id) ?? '');
  }
  await project.plainGit.run(['init', '--quiet', '--template=', dir]);
  const query = ['check-attr', '-z', '--stdin', 'diff', 'linguist-generated', 'binary'];
  const input = paths.map((path) => prefix + path).join('\0');
  const fields = (await project.plainGit.run(['-C', dir, ...query], { input })).split('\0');
  for (const [index, path] of paths.entries()) {
    const [diff, generated, binary] = [2, 5, 8].map((field) => fields[9 * index + field]);
    if (diff === 'unset' && binary === 'set') marks.set(path, 'binary');
    else if (diff === 'unset' || generated === 'set' || generated === 'true') {
      marks.set(path, 'generated');
    }
  }
  return marks;
}
