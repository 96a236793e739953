import { isCall, isObject, PlenumError, schemaOf, type CompiledSchema } from '@plenum/core';
import type { Fact, Manifest, Usage } from '@plenum/core';
import { parseJson } from '../system/files.js';
import journalLine from './journal-line.generated.js';
import manifest from './manifest.generated.js';

const VERSION = 1;

export function writeFact(fact: Fact): string {
  return `${JSON.stringify({ version: VERSION, ...fact, usage: usageOf(fact) })}\n`;
}

/** `where` names the file, and the line if it has several. */
export function readFact(text: string, where: string): Fact {
  const fact = readStored(text, where, journalLine) as Fact & { version?: number };
  delete fact.version;
  return fact;
}

export function readManifest(text: string, where: string): Manifest {
  return readStored(text, where, manifest) as Manifest;
}

function readStored(text: string, where: string, schema: CompiledSchema): unknown {
  const value = parseJson(text);
  if (isObject(value) && typeof value.version === 'number' && value.version > VERSION) {
    const message = `${where} has format version ${value.version}; this Plenum reads ${VERSION}.`;
    throw new PlenumError('FORMAT_TOO_NEW', message, { next: 'Upgrade Plenum.' });
  }
  const checked = schemaOf(schema).check(value);
  if (checked.ok) return value;
  const problem = value === undefined ? 'It is not JSON.' : (checked.problems[0] ?? '');
  throw new PlenumError('JOURNAL_CORRUPT', `${where} is damaged. ${problem}`, {
    next: 'Restore it from a copy, or start a new run. A damaged journal line or offer may also be deleted: what it recorded is then asked again.',
  });
}

/** A figure that is not a number is unknown. It must not make the line unreadable. */
function usageOf(fact: Fact): Usage | undefined {
  const usage = isCall(fact) ? fact.usage : undefined;
  return usage && Object.fromEntries(Object.entries(usage).filter(([, n]) => Number.isFinite(n)));
}
