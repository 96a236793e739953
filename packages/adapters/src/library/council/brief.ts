import { byteLength, codeBlock, LIMITS, normalizeText, paragraphs, UsageError } from '@plenum/core';
import { contextFiles, contextSources } from '../context-files.js';
import { projectBrief } from './project-brief.js';
import type { CouncilOptions } from './settings.js';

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
  const sources = contextSources({ cwd, env }, ownFiles);
  const { base, scrub } = sources;
  const project = cwd === undefined ? undefined : await projectBrief(base, sources);
  const { files, warnings } = await contextFiles(context, sources);
  const sections = files.map(({ name, text }) => paragraphs(`## ${name}`, codeBlock(text)));
  const given = paragraphs(...sections, scrub(normalizeText(background)).trim());
  return {
    text: paragraphs(project?.text, given.trim()),
    given,
    hasProject: project !== undefined,
    warnings: [...(project?.warnings ?? []), ...warnings],
  };
}
