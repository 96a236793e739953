import path from 'node:path';
import { DECK_DIR, transportIn, UsageError } from '@plenum/core';
import type { Journal, ParleyPorts, Transport, TransportName } from '@plenum/core';
import { gitCodebase } from '../../codebase/git-codebase.js';
import { memoryJournal } from '../../stores/memory-journal.js';
import { readText } from '../../system/confined.js';
import { DECK_FILE_BYTES } from '../../transports/deck-layout.js';
import {
  githubTransport,
  gitlabTransport,
  type ForgeOptions,
} from '../../transports/forge/forge-transport.js';
import { localDirTransport } from '../../transports/local-dir.js';
import { ideaPlace, type RunPlace } from '../run-place.js';
import type { DeckOptions } from './options.js';

const TRANSPORTS = {
  'local-dir': localDirTransport,
  'github-pr': githubTransport,
  'gitlab-mr': gitlabTransport,
} satisfies Record<TransportName, (options: ForgeOptions) => Transport>;

/** The one that the deck's COOPERATION.md names, unless the caller brings one. */
export function transportOf(options: DeckOptions): Transport {
  if (options.transport) return options.transport;
  const { base, clock, signal } = options;
  const project = projectOf(options);
  const rules = readText(path.join(project.root, DECK_DIR, 'COOPERATION.md'), DECK_FILE_BYTES);
  const named = rules.status === 'read' ? transportIn(rules.text) : undefined;
  return TRANSPORTS[named ?? 'local-dir']({ ...project, base, clock, signal });
}

/** Ends a message about an idea that was not found. Empty unless the deck is on a forge. */
export function fetchHint(options: DeckOptions): string {
  return transportOf(options).forge
    ? ' To see an idea that another clone started, run `git fetch`.'
    : '';
}

export function portsOf(slug: string, options: DeckOptions): ParleyPorts {
  const codebase = options.codebase ?? gitCodebase(projectOf(options));
  return { slug, transport: transportOf(options), codebase };
}

export function placeOf(
  slug: string,
  { cwd, journal }: DeckOptions & { journal?: Journal },
): RunPlace {
  if (cwd !== undefined) return ideaPlace(cwd, slug, journal);
  return { reference: null, dir: null, journal: journal ?? memoryJournal() };
}

function projectOf({ cwd, env = process.env, noVerify, commitTemplate }: DeckOptions) {
  if (cwd !== undefined) return { root: path.resolve(cwd), env, noVerify, commitTemplate };
  throw new UsageError('INVALID_OPTION', 'A Parley idea lives in a project.', {
    next: 'Pass cwd, or a transport and a codebase of your own.',
  });
}
