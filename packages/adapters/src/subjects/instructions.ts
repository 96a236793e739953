import { posix } from 'node:path';
import { LIMITS, normalizeText, type Subject } from '@plenum/core';
import { isUnder, parentsOf } from '../system/confined.js';
import { asUtf8, readable } from '../workspaces/content.js';
import { follow } from '../workspaces/links.js';
import {
  folded,
  isAgentSetting,
  isInstruction,
  reachedFromInstructions,
} from '../workspaces/instructions.js';
import type { TreeEntry } from '../workspaces/project-files.js';
import type { GitProject } from './project.js';
import type { Secrets } from './rules.js';
import type { Entries, State } from './states.js';

export const GUIDES = ['CLAUDE.md', 'AGENTS.md', 'REVIEW.md'];

/** Reads the base's `GUIDES` from the project's folder and the folders above it. */
export async function guidesOf(project: GitProject, base: State, secrets: Secrets) {
  const { git, prefix } = project.repository;
  const guides: Subject['guides'] = [];
  for (const folder of ['', ...parentsOf(prefix)]) {
    for (const path of GUIDES.map((name) => posix.join(folder, name))) {
      const { bytes, visited } = await follow(git, await base.entries(), path);
      const names = [path, ...visited.slice(-1)].map((it) =>
        posix.relative(`/${prefix}`, `/${it}`),
      );
      if (!bytes || names.some((name) => secrets.has(name))) continue;
      addGuide(guides, names[0] ?? path, bytes, project.warnings);
    }
  }
  return guides;
}

/** Adds a guide unless it is empty, too large or a duplicate: one is often a link to another. */
export function addGuide(
  guides: Subject['guides'],
  name: string,
  bytes: Buffer,
  warnings: Set<string>,
) {
  const text = normalizeText(readable(asUtf8(bytes)));
  if (bytes.length > LIMITS.inputBytes) warnings.add(`${name} is over 1 MiB, so no prompt has it.`);
  else if (text.trim() !== '' && !guides.some((it) => it.text === text))
    guides.push({ name, text });
}

/**
 * The files that reviewers get: the head's, without agent settings, and with the base's
 * instructions.
 */
export async function entriesForAgents(project: GitProject, base: Entries, head: Entries) {
  const { prefix } = project.repository;
  const reached = await reachedFromInstructions(project.repository, base);
  const sourceOf = (path: string): 'base' | 'head' | undefined => {
    if (!path.startsWith(prefix)) return 'head';
    if (isAgentSetting(path.slice(prefix.length))) return undefined;
    return isInstruction(path) || reached.has(folded(path)) ? 'base' : 'head';
  };
  const entries = new Map(head);
  const taken = [...base.keys()].filter((path) => sourceOf(path) === 'base');
  for (const path of head.keys()) {
    if (sourceOf(path) !== 'head' || isUnder(path, taken)) entries.delete(path);
  }
  for (const path of taken) entries.set(path, base.get(path) as TreeEntry);
  return entries;
}
