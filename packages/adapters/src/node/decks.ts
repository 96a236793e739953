import { mkdir, rename } from 'node:fs/promises';
import path from 'node:path';
import { DECK_DIR, envOf, transportIn } from '@plenum/core';
import type { Decks } from '@plenum/core';
import type { DeckOptions } from '@plenum/core/api';
import { gitCodebase } from '../codebase/git-codebase.js';
import { DECK_FILE_BYTES } from '../deck/deck-layout.js';
import { FORGES, TRANSPORTS } from '../forges/index.js';
import { readText } from '../system/confined.js';
import { namesIn } from '../system/files.js';
import { SCRATCH_DIR } from '../system/scratch.js';
import { readClosingFiles } from '../transports/deck-reader.js';
import { forgeTransport } from '../transports/forge/forge-transport.js';
import { localDirTransport } from '../transports/local-dir.js';
import { placeAt } from './directories.js';

export const decks: Decks = {
  transport(root, options) {
    const { base, clock, signal } = options;
    const rules = readText(path.join(root, DECK_DIR, 'COOPERATION.md'), DECK_FILE_BYTES);
    const named = rules.status === 'read' ? transportIn(rules.text, TRANSPORTS) : undefined;
    const forge = Object.values(FORGES).find(({ transport }) => transport === named);
    const settings = { ...gitOptions(root, options), base, clock, signal };
    return forge ? forgeTransport(forge, settings) : localDirTransport(settings);
  },
  codebase: (root, options) => gitCodebase(gitOptions(root, options)),
  place: (root, slug, options) =>
    placeAt(path.join(root, SCRATCH_DIR, 'ideas', slug), slug, options),
  closingFiles: (root, slug) => readClosingFiles(root, slug),

  async merge(root, request, options) {
    const { mergeIdea } = await import('./merge/merge-idea.js');
    return mergeIdea(request, gitOptions(root, options));
  },

  async retire(dir) {
    const names = (await namesIn(dir)).filter((name) => !name.startsWith('lock'));
    if (!names.includes('journal.jsonl') && !names.includes('offers')) return;
    const aside = `${dir}.replaced-${Date.now()}`;
    await mkdir(aside);
    for (const name of names) await rename(path.join(dir, name), path.join(aside, name));
  },
};

function gitOptions(root: string, options: DeckOptions) {
  const { noVerify, commitTemplate, commitAuthor } = options;
  return { root, env: envOf(options), noVerify, commitTemplate, commitAuthor };
}
