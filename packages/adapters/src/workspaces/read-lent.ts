import { byteLength, isOverLimit, LIMITS, type FileReading, type View } from '@plenum/core';
import { readInside, tooLarge } from '../system/confined.js';

/** Reads a file that an agent may have written, or added to, and holds it to a reply's limit. */
export function readLent(dir: string, view: View, path: string): FileReading {
  const given = view.files?.[path];
  // The limit applies to the text as UTF-8. On disk, UTF-16 can take twice as many bytes.
  const mostOnDisk = 2 * (LIMITS.replyBytes + 2 * byteLength(given ?? '')) + 4;
  const reading = readInside(dir, path, mostOnDisk, LIMITS.replyBytes);
  const isOver = reading.status === 'read' && isOverLimit(reading.text, given);
  return isOver ? tooLarge(LIMITS.replyBytes) : reading;
}
