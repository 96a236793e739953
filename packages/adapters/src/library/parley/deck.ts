import path from 'node:path';
import { UsageError, type Journal, type ParleyPorts, type Transport } from '@plenum/core';
import { gitCodebase } from '../../codebase/git-codebase.js';
import { memoryJournal } from '../../stores/memory-journal.js';
import { localDirTransport } from '../../transports/local-dir.js';
import { ideaPlace, type RunPlace } from '../run-place.js';
import type { DeckOptions } from './options.js';

export function transportOf(options: DeckOptions): Transport {
  return options.transport ?? localDirTransport(projectOf(options));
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
