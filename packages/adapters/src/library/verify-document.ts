import { decodeText, normalizeText, UsageError } from '@plenum/core';
import fs from 'fs-extra';
import { allKinds, type FindOptions } from './find-run.js';
import type { Verification } from './run-kind.js';

/** Verifies a document that a run wrote, such as a committed decision, from that file alone. */
export async function verifyDocument(
  file: string,
  options: FindOptions = {},
): Promise<Verification> {
  const text = normalizeText(decodeText(await fs.readFile(file)) ?? '');
  for (const kind of await allKinds(options)) {
    const verification = await kind.verifyDocument?.(file, text);
    if (verification) return verification;
  }
  throw new UsageError('NOT_VERIFIABLE', `${file} is not a document that can be verified alone.`, {
    next: 'Give a decision document, a run directory or the slug of an idea.',
  });
}
