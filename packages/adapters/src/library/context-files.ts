import { realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { byteLength, LIMITS, normalizeText, scrubSecrets, secretsIn } from '@plenum/core';
import { UsageError } from '@plenum/core';
import { readText } from '../system/confined.js';
import { findRepository } from '../system/git-repository.js';
import { projectFiles } from '../workspaces/project-files.js';
import { withholding, type Withheld } from '../workspaces/withheld.js';
import type { Environment, RunOptions } from './run-options.js';

/** A setting named like a secret, whose value looks like one and not like code. */
const SECRET_SETTING =
  /((?:api[_-]?key|secret|token|passw(?:or)?d)(?:[_-]\w{1,20})?["']? ?[:=] ?["']?)(?=[\w+/=~!@#%^&*-]{0,200}\d)[\w+/=~!@#%^&*-]{8,}(?=["'`\s,;]|$)/gi;

export interface ContextSources {
  /** What paths are relative to. */
  base: string;
  env: Environment;
  withheld: Withheld;
  scrub: (text: string) => string;
  /** What the run itself writes, which is no context. */
  ownFiles: readonly string[];
}

export interface ContextFile {
  name: string;
  text: string;
}

export function contextSources(
  { cwd = '.', env = process.env }: Pick<RunOptions, 'cwd' | 'env'>,
  ownFiles: readonly string[],
): ContextSources {
  const base = path.resolve(cwd);
  const secrets = secretsIn(env);
  const scrub = (text: string) =>
    scrubSecrets(text, secrets).replace(SECRET_SETTING, '$1[redacted]');
  // Built on first use, so that a run without files reads none.
  return { base, env, withheld: lazily(base), scrub, ownFiles };
}

/** The files that the user named, each whole or else reported. */
export async function contextFiles(
  given: readonly string[],
  { base, env, withheld, scrub, ownFiles }: ContextSources,
): Promise<{ files: ContextFile[]; warnings: string[] }> {
  if (given.length === 0) return { files: [], warnings: [] };
  const files = new Map<string, ContextFile>();
  const warnings: string[] = [];
  let bytes = 0;
  const nameOf = (file: string, from = base) => path.relative(from, file).replaceAll(path.sep, '/');
  const realBase = realpathSync(base);

  const add = (file: string, real: string, isNamed: boolean): void => {
    const name = nameOf(file);
    const leaveOut = (why: string) =>
      warnings.push(`${name} is left out of the context: it ${why}.`);
    if (files.has(real)) return;
    if (withheld(name) || withheld(nameOf(real, realBase))) {
      leaveOut('may hold secrets, or .plenumignore names it');
      return;
    }
    const reading = readText(real, LIMITS.inputBytes);
    if (reading.status !== 'read') {
      const why = reading.status === 'refused' ? reading.reason : 'does not exist';
      if (!isNamed) {
        leaveOut(why);
        return;
      }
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
    files.set(real, { name, text });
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
  return { files: [...files.values()], warnings };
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

function lazily(root: string): Withheld {
  let withheld: Withheld | undefined;
  return (file) => (withheld ??= withholding(root)())(file);
}
