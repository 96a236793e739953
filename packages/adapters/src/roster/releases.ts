import { existsSync, linkSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { COOPERATION_VERSION, cooperationText, PlenumError, UsageError } from '@plenum/core';
import type { TransportName } from '@plenum/core';
import { readConfigText } from './config-files.js';
import { editOf, type FileEdit } from './file-edits.js';
import { parleyHome, placesOf, type Project } from './places.js';

const VERSION = /^[A-Za-z0-9][\w.+-]{0,63}$/;
const PIN = /^core-version:.*$/m;

export function releaseStore({ env }: Project): string {
  return path.join(parleyHome(env), 'protocol/core');
}

/** The releases of the protocol on this machine, the built-in one first. */
export function installedReleases(project: Project): string[] {
  const store = releaseStore(project);
  const published = (existsSync(store) ? readdirSync(store) : []).filter((version) =>
    existsSync(releaseFile(project, version)),
  );
  return [...new Set([COOPERATION_VERSION, ...published.sort()])];
}

export function pinnedRelease(project: Project): string | undefined {
  const line = PIN.exec(readConfigText(placesOf(project).lock) ?? '')?.[0];
  return /:\s*["']?([^\s"'#]+)/.exec(line ?? '')?.[1];
}

export function planPin(project: Project, version: string): FileEdit[] {
  const line = `core-version: ${version}`;
  return editOf(placesOf(project).lock, (text = '') =>
    PIN.test(text) ? text.replace(PIN, line) : `${text.trim() && `${text.trimEnd()}\n`}${line}\n`,
  );
}

/** The text of this release. If it is missing, this throws and never falls back to another. */
export function readRelease(project: Project, version: string | undefined): string {
  if (version === COOPERATION_VERSION) return builtInRelease(project, 'local-dir');
  const text = version && VERSION.test(version) && readConfigText(releaseFile(project, version));
  if (text) return text;
  const adopt = `pin one of ${installedReleases(project).join(', ')} with \`plenum protocol render --pin VERSION\``;
  if (version === undefined) {
    throw new PlenumError('PROTOCOL_NOT_PINNED', 'This deck pins no release of the protocol.', {
      next: `To adopt a release, ${adopt}.`,
    });
  }
  throw new PlenumError('PROTOCOL_RELEASE_MISSING', `Release ${version} is not installed.`, {
    next: `Publish it on this machine with \`plenum protocol publish\`, or ${adopt}.`,
  });
}

export function builtInRelease({ root }: Project, transport: TransportName): string {
  const created = new Date().toISOString().slice(0, 10);
  return cooperationText({ transport, created, workspace: path.basename(root) });
}

/** Writes a new release as a read-only file, and returns its path. */
export function publishRelease(project: Project, version: string, text: string): string {
  if (!VERSION.test(version)) {
    throw new UsageError('INVALID_VERSION', `${JSON.stringify(version)} is not a version.`, {
      next: 'Use letters, digits, dots and hyphens, such as 2.1.0.',
    });
  }
  if (installedReleases(project).includes(version)) {
    throw new UsageError('RELEASE_EXISTS', `Release ${version} exists, and is never changed.`, {
      next: 'Publish the new text under a new version.',
    });
  }
  const file = releaseFile(project, version);
  const draft = `${file}.${process.pid}.tmp`;
  mkdirSync(path.dirname(file), { recursive: true });
  try {
    writeFileSync(draft, text, { mode: 0o444 });
    // Unlike a rename, a link fails if someone else has published meanwhile.
    linkSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
  return file;
}

function releaseFile(project: Project, version: string): string {
  return path.join(releaseStore(project), version, 'COOPERATION.md');
}
