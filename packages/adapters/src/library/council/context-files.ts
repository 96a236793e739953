import { realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { byteLength, codeBlock, LIMITS, normalizeText, paragraphs, UsageError } from '@plenum/core';
import { readText } from '../../system/confined.js';
import { findRepository } from '../../system/git-repository.js';
import { projectFiles } from '../../workspaces/project-files.js';
import type { BriefPart, BriefSources } from './brief.js';

/** The files that the user named, each whole or else reported. */
export async function contextFiles(
  given: readonly string[],
  { base, env, withheld, scrub, ownFiles }: BriefSources,
): Promise<BriefPart> {
  const sections = new Map<string, string>();
  const warnings: string[] = [];
  let bytes = 0;
  const nameOf = (file: string, from = base) => path.relative(from, file).replaceAll(path.sep, '/');
  const realBase = realpathSync(base);

  const add = (file: string, real: string, isNamed: boolean): void => {
    const name = nameOf(file);
    const leaveOut = (why: string) => void warnings.push(`${name} is not in the brief: it ${why}.`);
    if (sections.has(real)) return;
    if (withheld(name) || withheld(nameOf(real, realBase))) {
      return leaveOut('may hold secrets, or .plenumignore names it');
    }
    const reading = readText(real, LIMITS.inputBytes);
    if (reading.status !== 'read') {
      const why = reading.status === 'refused' ? reading.reason : 'does not exist';
      if (!isNamed) return leaveOut(why);
      throw new UsageError('INVALID_CONTEXT', `The context file ${name} ${why}.`, {
        next: 'Give text files of at most 1 MiB in all.',
      });
    }
    const text = scrub(normalizeText(reading.text));
    bytes += byteLength(text);
    if (bytes > LIMITS.inputBytes) {
      throw new UsageError('INPUT_TOO_LARGE', `With ${name}, the context is larger than 1 MiB.`, {
        next: 'Name fewer or smaller files. Nothing is ever cut to fit.',
      });
    }
    sections.set(real, paragraphs(`## ${name}`, codeBlock(text)));
  };

  for (const entry of given.map((each) => path.resolve(base, each))) {
    const real = existing(entry);
    if (!statSync(real).isDirectory()) {
      add(entry, real, true);
      continue;
    }
    const repository = await findRepository(real, env).catch(() => undefined);
    const inside = [...(await projectFiles(real, repository)).keys()].sort();
    if (inside.length === 0) warnings.push(`The context folder ${entry} holds no files.`);
    for (const name of inside) {
      const file = path.join(entry, name);
      const isOwn = ownFiles.some((own) => file === own || file.startsWith(own + path.sep));
      if (!isOwn) add(file, path.join(real, name), false);
    }
  }
  return { text: sections.size > 0 ? paragraphs(...sections.values()) : '', warnings };
}

function existing(file: string): string {
  try {
    return realpathSync(file);
  } catch (cause) {
    throw new UsageError('INPUT_MISSING', `The context ${file} does not exist.`, {
      next: 'Check the path.',
      cause,
    });
  }
}
