import { existsSync, readdirSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { statSync, type Dirent } from 'node:fs';
import { userInfo } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { statOf } from '../system/confined.js';
import { findExecutable } from '../system/executable.js';
import { orUndefined } from '../system/files.js';
import type { Env } from '../system/process.js';
import { certificatesOf } from './environment.js';
import { CODE, companionsOf, CREDENTIALS, isBin, managerFiles, prefixOf } from './toolchains.js';
import { SYSTEM_STATE, systemPaths } from './toolchains.js';

const MOST_LINKS = 40;

/** What a command sees of the machine. A path that no rule covers does not exist for it. */
export interface Readable {
  /** Real paths to open or close, outermost first. An inner rule overrides the one around it. */
  rules: { path: string; open: boolean }[];
  /** The symbolic links that lead to the open paths, each with its target. */
  links: [path: string, target: string][];
  /** The folders of `PATH` that it may use. */
  path: string[];
  /** The real path of the user's home. */
  home: string | undefined;
}

/**
 * Finds what a command may read: the system's programs and the toolchains on `PATH`. It never opens
 * anything in `secret`, a whole home, or the whole folder that holds the `copies`.
 */
export function findReadable(env: Env, secret: readonly string[], copies: string): Readable {
  const [home] = real([env.HOME]);
  const homes = real([home, orUndefined(() => userInfo().homedir)]);
  // A checkout may be the home itself, whose toolchains are still needed.
  const closed = real(secret).filter((dir) => !homes.some((it) => startsWithDir(dir, it)));
  const wide = [...homes, ...closed, ...real([copies, '/tmp', '/var/tmp', '/run', '/etc'])];
  const isWide = (dir: string) => wide.some((it) => startsWithDir(dir, it));
  const isClosed = (path: string) => closed.some((dir) => startsWithDir(dir, path));

  const rules = new Map([...wide, ...real(SYSTEM_STATE)].map((path) => [path, false]));
  const links = new Map<string, string>();
  const searched = new Set<string>();

  function open(given: string): string | undefined {
    const [path] = real([given]);
    if (path === undefined || isClosed(path) || isWide(path)) return undefined;
    rules.set(path, true);
    for (const [link, target] of linksTo(given)) links.set(link, target);
    return path;
  }

  function close(dir: string, isSecret: (entry: Dirent) => boolean): void {
    for (const entry of entriesOf(dir)) {
      if (!entry.isSymbolicLink() && isSecret(entry)) rules.set(join(dir, entry.name), false);
    }
  }

  function openCompanions(dir: string): void {
    if (isOpen(system, dir) || isWide(prefixOf(dir))) return;
    for (const companion of companionsOf(dir)) {
      const path = open(companion);
      if (path === undefined || isOpen(system, path)) continue;
      if (isBin(path)) openPrograms(path);
      else close(path, ({ name }) => CREDENTIALS.test(name));
    }
  }

  function openPrograms(given: string): void {
    const [dir] = real([given]);
    if (dir === undefined || isClosed(dir)) return;
    const isWhole = open(given) !== undefined;
    if (searched.has(dir)) return;
    searched.add(dir);
    const isProgram = (name: string) => findExecutable(join(dir, name), {}) !== undefined;
    if (isWhole && !isOpen(system, dir)) {
      const isData = (name: string) => !isProgram(name) && !CODE.test(name);
      close(dir, (it) => (it.isDirectory() ? it.name.startsWith('.') : isData(it.name)));
      openCompanions(dir);
    }
    for (const entry of entriesOf(dir)) {
      const isWanted = isWhole ? entry.isSymbolicLink() : !entry.name.startsWith('.');
      const program = isWanted && isProgram(entry.name) && open(join(dir, entry.name));
      if (program) openCompanions(dirname(program));
    }
  }

  for (const path of systemPaths(entriesOf('/etc').map(({ name }) => name))) open(path);
  const system = new Map(rules);
  const path = (env.PATH ?? '/usr/bin:/bin')
    .split(delimiter)
    .filter((dir) => isAbsolute(dir) && real([dir]).some((it) => !isClosed(it)));
  path.forEach(openPrograms);
  for (const file of [...(home ? managerFiles(home, env) : []), ...certificatesOf(env)]) open(file);

  return {
    rules: [...rules]
      .filter(([it, isOpened]) => isOpened !== isOpen(rules, dirname(it)))
      .sort(([a], [b]) => a.length - b.length)
      .map(([it, isOpened]) => ({ path: it, open: isOpened })),
    links: [...links].filter(([link]) => !isOpen(rules, link)),
    ...{ path, home },
  };
}

/**
 * The rules, updated to hide the sockets that are listening now: a read-only mount does not block
 * them.
 */
export function currentRules({ rules }: Readable): Readable['rules'] {
  const byPath = new Map(rules.map(({ path, open }) => [path, open]));
  const sockets = listeningSockets().filter((path) => isOpen(byPath, path));
  return [
    ...rules.filter(({ path }) => existsSync(path)),
    ...sockets.map((path) => ({ path, open: false })),
  ];
}

/** Compares the paths as written. Unlike `isWithin`, it resolves neither. */
export function startsWithDir(dir: string, path: string): boolean {
  return path === dir || path.startsWith(dir.endsWith('/') ? dir : `${dir}/`);
}

function isOpen(rules: ReadonlyMap<string, boolean>, path: string): boolean {
  return rules.get(path) ?? (path !== '/' && isOpen(rules, dirname(path)));
}

/** Every link that is followed on the way to a path. */
function linksTo(path: string, found: [string, string][] = []): [string, string][] {
  if (dirname(path) === path || found.length > MOST_LINKS) return found;
  linksTo(dirname(path), found);
  const [parent] = real([dirname(path)]);
  const link = parent && join(parent, basename(path));
  if (!link || !statOf(link)?.isSymbolicLink()) return found;
  const target = readlinkSync(link);
  found.push([link, target]);
  return linksTo(isAbsolute(target) ? target : `${parent}/${target}`, found);
}

function listeningSockets(): string[] {
  const lines = orUndefined(() => readFileSync('/proc/net/unix', 'utf8'))?.split('\n') ?? [];
  const paths = lines.flatMap((line) => (line.includes(' /') ? line.slice(line.indexOf('/')) : []));
  return real([...new Set(paths)]).filter((path) => orUndefined(() => statSync(path).isSocket()));
}

/** The real paths of those that exist. */
function real(paths: readonly (string | undefined)[]): string[] {
  return paths.flatMap((path) =>
    path ? (orUndefined(() => realpathSync.native(path)) ?? []) : [],
  );
}

function entriesOf(dir: string): Dirent[] {
  return orUndefined(() => readdirSync(dir, { withFileTypes: true })) ?? [];
}
