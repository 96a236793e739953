import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { codeBlock, contextScrubber, envOf, LIMITS, paragraphs } from '@plenum/core';
import type { Projects, RunOptions } from '@plenum/core';
import { readInside } from '../system/confined.js';
import { findRepository } from '../system/git-repository.js';
import { projectFiles } from '../workspaces/project-files.js';
import { withholding } from '../workspaces/withheld.js';
import { fileTree } from './file-tree.js';

/** The brief is in every prompt, so a guide that the user did not ask for is cut at this length. */
const LONGEST_GUIDE = 24_000;
const RECENT_COMMITS = 15;
const GUIDES = [/^readme(?:\.(?:md|markdown|rst|txt|adoc))?$/i, /^CLAUDE\.md$/i, /^AGENTS\.md$/i];
const MANIFEST =
  /^(?:package\.json|pyproject\.toml|Cargo\.toml|go\.mod|pom\.xml|Gemfile|Makefile)$/;

/**
 * Describes the project by its guides, files and recent commits. A folder that is no project, such
 * as a home directory, is not read.
 */
export async function describeProject(options: RunOptions): ReturnType<Projects['describe']> {
  const root = resolve(options.cwd ?? '.');
  const scrub = contextScrubber(options);
  const names = readdirSync(root).sort();
  const guides = GUIDES.flatMap((guide) => names.filter((name) => guide.test(name)));
  const repository = await findRepository(root, envOf(options)).catch(() => undefined);
  if (!repository && guides.length === 0 && !names.some((name) => MANIFEST.test(name))) {
    return undefined;
  }
  const withheld = withholding(root)();
  const files = await projectFiles(root, repository);
  const paths = [...files.keys()].filter((path) => !withheld(path));
  if (paths.length === 0) return undefined;

  const warnings: string[] = [];
  const sections = new Map<string, string>();
  for (const name of guides.filter((guide) => !withheld(guide))) {
    const reading = readInside(root, name, LIMITS.inputBytes);
    if (reading.status === 'refused') {
      warnings.push(`${name} is not in the brief: it ${reading.reason}.`);
    }
    if (reading.status !== 'read') continue;
    const text = scrub(reading.text);
    const shown = beginningOf(text);
    const cut = shown !== text && `only the first ${shown.length} of its ${text.length} characters`;
    if (cut)
      warnings.push(`${name} is long, so the brief has ${cut}. --context ${name} gives all.`);
    sections.set(text, paragraphs(`## ${name}${cut ? ` (${cut})` : ''}`, codeBlock(shown)));
  }

  const log = ['log', `-${RECENT_COMMITS}`, '--no-show-signature', '--format=%as %s', '--', '.'];
  const commits = await repository?.git.at(root).find(log);
  const text = paragraphs(
    ...sections.values(),
    `## Files\n\n${codeBlock(scrub(fileTree(paths)))}`,
    commits && `## Recent commits\n\n${codeBlock(scrub(commits))}`,
  );
  return { text, warnings };
}

function beginningOf(text: string): string {
  if (text.length <= LONGEST_GUIDE) return text;
  const lineEnd = text.lastIndexOf('\n', LONGEST_GUIDE);
  return text.slice(0, lineEnd > LONGEST_GUIDE / 2 ? lineEnd : LONGEST_GUIDE);
}
