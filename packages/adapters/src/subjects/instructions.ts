import { posix } from 'node:path';
import { LIMITS, normalizeText, type Subject } from '@plenum/core';
import { isUnder, parentsOf } from '../system/confined.js';
import { asUtf8, readable } from './content.js';
import { follow } from './links.js';
import type { GitProject } from './project.js';
import type { Secrets } from './rules.js';
import type { Entries, State } from './states.js';

export const GUIDES = ['CLAUDE.md', 'AGENTS.md', 'REVIEW.md'];

/** Where agents find a repository's settings, hooks, skills and MCP servers, in any folder. */
export const AGENT_SETTINGS = [
  ...['.claude', '.claude.json', '.claude-plugin', '.codex', '.gemini', '.qwen', '.copilot'],
  ...['.cursor', '.opencode', 'opencode.json', 'opencode.jsonc', '.agents', '.agent', '.mcp.json'],
  ...['.windsurf', '.continue', '.roo', '.kiro', '.amazonq', '.junie', '.goose', '.aider.conf.yml'],
  ...['.geminiignore', '.qwenignore', '.cursorignore', '.aiderignore', '.vscode/mcp.json'],
  ...['agents', 'copilot', 'extensions', 'hooks', 'skills', 'mcp.json', 'lsp.json'].map(
    (name) => `.github/${name}`,
  ),
];

const INSTRUCTIONS =
  /\/(?:(?:claude|agents?|review|gemini|qwen)(?:\.local|\.override)?\.md|copilot-instructions\.md|\.(?:cursor|windsurf|cline)?rules|\.goosehints)\/|\.instructions\.md\//;
const SETTINGS = new RegExp(`/(?:${AGENT_SETTINGS.join('|').replaceAll('.', '\\.')})/`);
const LONGEST_PATH = 512;
const IMPORT = /(?<!\w)@((?:\\ |[^\s\\])+)/g;

/** As a file system that ignores case takes it. */
function folded(path: string): string {
  return path.normalize('NFKC').toUpperCase().toLowerCase();
}

export function isAgentSetting(path: string): boolean {
  return SETTINGS.test(`/${folded(path)}/`);
}

export function isInstruction(path: string): boolean {
  return INSTRUCTIONS.test(`/${folded(path)}/`);
}

/** Those of the project's folder, and of the folders above it. */
export async function guidesOf(project: GitProject, base: State, secrets: Secrets) {
  const { git, prefix } = project.repository;
  const guides: Subject['guides'] = [];
  for (const folder of ['', ...parentsOf(prefix)]) {
    for (const path of GUIDES.map((name) => posix.join(folder, name))) {
      const { bytes, visited } = await follow(git, await base.entries(), path);
      const names = [path, ...visited.slice(-1)].map((it) =>
        posix.relative(`/${prefix}`, `/${it}`),
      );
      if (!bytes || names.some((name) => secrets.has(name))) continue;
      addGuide(guides, names[0] ?? path, bytes, project.warnings);
    }
  }
  return guides;
}

/** One is often a link to another, or a copy of it. */
export function addGuide(
  guides: Subject['guides'],
  name: string,
  bytes: Buffer,
  warnings: Set<string>,
) {
  const text = normalizeText(readable(asUtf8(bytes)));
  if (bytes.length > LIMITS.inputBytes) warnings.add(`${name} is over 1 MiB, so no prompt has it.`);
  else if (text.trim() !== '' && !guides.some((it) => it.text === text))
    guides.push({ name, text });
}

/** The head without settings for agents, and with the base's version of whatever instructs them. */
export async function entriesForAgents(project: GitProject, base: Entries, head: Entries) {
  const { prefix } = project.repository;
  const reached = await reachedFromInstructions(project, base);
  const sourceOf = (path: string): 'base' | 'head' | undefined => {
    if (!path.startsWith(prefix)) return 'head';
    if (isAgentSetting(path.slice(prefix.length))) return undefined;
    return isInstruction(path) || reached.has(folded(path)) ? 'base' : 'head';
  };
  const ofBase = [...base].filter(([path]) => sourceOf(path) === 'base');
  const taken = ofBase.map(([path]) => path);
  const ofHead = [...head].filter(([path]) => sourceOf(path) === 'head' && !isUnder(path, taken));
  return new Map([...ofHead, ...ofBase]);
}

/** Every path that the base's instructions lead to, by links and by `@path`, at any depth. */
async function reachedFromInstructions({ repository }: GitProject, base: Entries) {
  const { git, prefix } = repository;
  const queue = new Set(
    [...base.keys()].filter((it) => it.startsWith(prefix) && isInstruction(it)),
  );
  // A link in place of one of these folders would bring settings in under another name.
  const reached = new Set(['.github', '.vscode'].map((name) => folded(prefix + name)));
  for (const path of queue) {
    const { visited, bytes } = await follow(git, base, path);
    for (const step of visited) reached.add(folded(step));
    // A link to a folder can give one file ever longer names.
    if (!bytes || path.length > LONGEST_PATH) continue;
    const folders = [path, ...visited.slice(-1)].map((it) => posix.dirname(it));
    for (const name of importsIn(readable(asUtf8(bytes)))) {
      for (const folder of folders) queue.add(posix.join(folder, name));
    }
  }
  return reached;
}

/** Agents differ on where a name ends, so each is taken both with and without its punctuation. */
function importsIn(text: string): string[] {
  return [...text.matchAll(IMPORT)].flatMap(([, written = '']) => {
    const name = written.replaceAll('\\ ', ' ');
    const [bare = ''] = name.split(/[#*`'"<>)\],;:!?]/, 1);
    return [name, name.split('#', 1)[0] ?? '', bare, bare.replace(/[._]$/, '')].filter(Boolean);
  });
}
