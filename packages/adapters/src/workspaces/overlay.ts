import { symlinkSync, writeFileSync } from 'node:fs';
import type { View } from '@plenum/core';
import { linkStaysInside, makeWayFor } from '../system/confined.js';
import { encodeNames } from '../system/file-names.js';

/** A file or a link that a view lays over its source. */
export interface OverlayEntry {
  kind: 'utf8' | 'base64' | 'link';
  content: string;
  isExecutable: boolean;
}

export function overlayOf(view: View): Map<string, OverlayEntry> {
  const executable = new Set(view.executable);
  const overlay = new Map<string, OverlayEntry>();
  const kinds = [
    ['utf8', view.files],
    ['base64', view.bytes],
    ['link', view.links],
  ] as const;
  for (const [kind, contents] of kinds) {
    for (const [path, content] of Object.entries(contents ?? {})) {
      overlay.set(path, { kind, content, isExecutable: executable.has(path) });
    }
  }
  return overlay;
}

/** Writes one entry into `dir`. A link that leads out of `dir` is skipped. */
export function writeOverlayEntry(
  dir: string,
  path: string,
  { kind, content, isExecutable }: OverlayEntry,
): void {
  const file = encodeNames(makeWayFor(dir, path));
  const mode = isExecutable ? 0o777 : 0o666;
  if (kind !== 'link') writeFileSync(file, content, { encoding: kind, mode });
  else if (linkStaysInside(path, content)) symlinkSync(content, file);
}
