import { homedir } from 'node:os';
import path from 'node:path';
import { DECK_DIR, sha256 } from '@plenum/core';
import { followLinks } from '../system/files.js';
import type { Env } from '../system/process.js';

/** A project, and the environment in which its agents are looked for. */
export interface Project {
  root: string;
  env: Env;
}

export function homeOf(env: Env): string {
  return env.HOME || env.USERPROFILE || homedir();
}

/** Where the machine's configuration lies: `$PARLEY_HOME`, or `~/.parley`. */
export function parleyHome(env: Env): string {
  return path.resolve(expandHome(env.PARLEY_HOME || '~/.parley', env));
}

export function expandHome(file: string, env: Env): string {
  return file.startsWith('~/') ? path.join(homeOf(env), file.slice(2)) : file;
}

/** The paths of a project's configuration files. */
export function placesOf({ root, env }: Project) {
  const inDeck = (file: string) => path.join(root, DECK_DIR, file);
  // Worked out on demand, since loading Node's crypto slows a command that needs no other hash.
  const aside = (file: string) =>
    path.join(parleyHome(env), 'projects', sha256(followLinks(root)).slice(0, 16), file);
  return {
    machine: path.join(parleyHome(env), 'agents.toml'),
    deck: inDeck('agents.toml'),
    /** Used in place of `deck` when a run must not write into the checkout. */
    get heldDeck() {
      return aside('agents.toml');
    },
    /** The adapters that the user does not want to be offered for this project. */
    get declined() {
      return aside('declined.txt');
    },
    local: inDeck('agents.local.toml'),
    localJson: inDeck('meta/headless-agents.local.json'),
    protocol: inDeck('COOPERATION.md'),
    changelog: inDeck('meta/protocol-changelog.md'),
    lock: inDeck('meta/protocol-lock.yaml'),
    version: inDeck('meta/version.json'),
    ignore: inDeck('.gitignore'),
    attributes: inDeck('.gitattributes'),
  };
}
