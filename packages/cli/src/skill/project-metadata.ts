import { isObject, parseJson5, placesOf, readConfigText } from '@plenum/adapters/internal';
import { requireProtocol, type FileEdit } from '@plenum/adapters/internal';
import { UsageError } from '@plenum/adapters/library';
import { sha256 } from '@plenum/core/text';
import type { Context } from '../shell/context.js';
import { VERSION } from '../version.js';
import { skillText } from './text.js';

/** Plans `meta/version.json`, keeping the keys of other tools. No edit if it is up to date. */
export async function planMetadata(context: Context): Promise<FileEdit[]> {
  const { protocol, version: file } = placesOf(context);
  const wanted = {
    schemaVersion: 1,
    protocolSchema: 1,
    projectMetadataSchema: 1,
    deckVersion: VERSION,
    source: 'plenum',
    protocolSha256: sha256(requireProtocol(readConfigText(protocol))),
    skillSha256: sha256(await skillText()),
  };
  const before = readConfigText(file);
  const stored = await parseJson5(before ?? '', file);
  if (!isObject(stored)) {
    throw new UsageError('INVALID_CONFIG', `${file} holds no JSON object.`, { next: 'Remove it.' });
  }
  if (Object.entries(wanted).every(([key, value]) => stored[key] === value)) return [];
  const stamp = { updatedAt: new Date().toISOString(), updatedBy: 'plenum skill sync-project' };
  return [
    { file, before, after: `${JSON.stringify({ ...stored, ...wanted, ...stamp }, null, 2)}\n` },
  ];
}
