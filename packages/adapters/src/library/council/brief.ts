import path from 'node:path';
import { byteLength, LIMITS, normalizeText, paragraphs, scrubSecrets } from '@plenum/core';
import { secretsIn, UsageError } from '@plenum/core';
import { withholding, type Withheld } from '../../workspaces/withheld.js';
import type { Environment } from '../run-options.js';
import { contextFiles } from './context-files.js';
import { projectBrief } from './project-brief.js';
import type { CouncilOptions } from './settings.js';

/** A setting named like a secret, whose value looks like one and not like code. */
const SECRET_SETTING =
  /((?:api[_-]?key|secret|token|passw(?:or)?d)(?:[_-]\w{1,20})?["']? ?[:=] ?["']?)(?=[\w+/=~!@#%^&*-]{0,200}\d)[\w+/=~!@#%^&*-]{8,}(?=["'`\s,;]|$)/gi;

export interface BriefSources {
  /** What paths are relative to. */
  base: string;
  env: Environment;
  withheld: Withheld;
  scrub: (text: string) => string;
  /** What the run itself writes, which is no context. */
  ownFiles: readonly string[];
}

export interface BriefPart {
  text: string;
  warnings: string[];
}

export interface Brief extends BriefPart {
  /** The part that the user gave. The rest changes with every commit. */
  given: string;
  hasProject: boolean;
}

/** Gathers all that the seats will know. Whatever is left out or shortened gets a warning. */
export async function gatherBrief(
  { cwd, env = process.env, context = [], background = '' }: CouncilOptions,
  ownFiles: readonly string[],
): Promise<Brief> {
  if (byteLength(background) > LIMITS.inputBytes) {
    throw new UsageError('INPUT_TOO_LARGE', 'The background is larger than 1 MiB.', {
      next: 'Shorten it. Nothing is ever cut to fit.',
    });
  }
  const base = path.resolve(cwd ?? '.');
  const secrets = secretsIn(env);
  const scrub = (text: string) =>
    scrubSecrets(text, secrets).replace(SECRET_SETTING, '$1[redacted]');
  const sources: BriefSources = {
    base,
    env,
    // Built on first use, so that a council without files reads none.
    withheld: lazily(base),
    scrub,
    ownFiles,
  };
  const project = cwd === undefined ? undefined : await projectBrief(base, sources);
  const files = context.length > 0 ? await contextFiles(context, sources) : undefined;
  const given = paragraphs(files?.text, scrub(normalizeText(background)).trim());
  return {
    text: paragraphs(project?.text, given.trim()),
    given,
    hasProject: project !== undefined,
    warnings: [...(project?.warnings ?? []), ...(files?.warnings ?? [])],
  };
}

function lazily(root: string): Withheld {
  let withheld: Withheld | undefined;
  return (file) => (withheld ??= withholding(root)())(file);
}
