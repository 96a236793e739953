import { posix } from 'node:path';
import { isUnder, parentsOf } from '../system/confined.js';
import type { Repository } from '../system/git-repository.js';
import type { Git } from '../system/git.js';
import { commitSource } from './commit-source.js';
import { asUtf8, readable } from './content.js';
import { follow, type TreeEntries } from './links.js';
import { eachInTree } from './project-files.js';
import { EMPTY_SOURCE, type Source } from './sources.js';
import { holdsAnyOf, Packer } from './stamps.js';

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
/**
 * Matches code, such as `package.json` or `Makefile`. Tests need the commit's own version of it,
 * even if an instruction file imports it.
 */
const CODE = /(?:\.(?!md|markdown|txt|rst|adoc)\w{1,12}|file)$/i;
const LONGEST_PATH = 512;
const IMPORT = /(?<!\w)@((?:\\ |[^\s\\])+)/g;

/** The path as a case-insensitive file system compares it. */
export function folded(path: string): string {
  return (/[^ -~]/.test(path) ? path.normalize('NFKC').toUpperCase() : path).toLowerCase();
}

export function isAgentSetting(path: string): boolean {
  return SETTINGS.test(`/${folded(path)}/`);
}

export function isInstruction(path: string): boolean {
  return INSTRUCTIONS.test(`/${folded(path)}/`);
}

/** The files of `head`, but with those of the commit `base` wherever they instruct or set up agents. */
export async function withInstructionsOf(
  repository: Repository,
  base: string | undefined,
  head: Source,
): Promise<Source> {
  const { git, prefix } = repository;
  const trusted = base === undefined ? EMPTY_SOURCE : await commitSource(repository, base);
  const reached = await reachedFromInstructions(repository, await entriesAt(git, base));
  const isCode = (path: string) => CODE.test(posix.basename(path).slice(1));
  const instructs = (path: string): boolean =>
    isInstruction(path) ||
    isAgentSetting(path) ||
    (reached.has(folded(prefix + path)) && !isCode(path));

  const [ofBase] = trusted.stamps.split(instructs);
  const taken = new Set(ofBase.keys());
  const [places, folders] = [[...taken], new Set([...taken].flatMap(parentsOf))];
  const ofHead = head.stamps.without(
    (path) => instructs(path) || isUnder(path, places) || folders.has(path),
  );
  return {
    stamps: ofHead.plus(ofBase),
    warnings: head.warnings,
    isProtected: instructs,
    async write(files, dir) {
      const [fromBase, fromHead] = files.split((path) => taken.has(path), holdsAnyOf(taken));
      return [...(await head.write(fromHead, dir)), ...(await trusted.write(fromBase, dir))];
    },
  };
}

/** A commit's entries by path, in a fraction of the memory that a `Map` takes. */
async function entriesAt(git: Git, commit: string | undefined): Promise<TreeEntries> {
  if (commit === undefined) return new Map();
  const packer = new Packer();
  await eachInTree(git, commit, ({ path, mode, id }) => packer.add(path, mode + id));
  const stamps = packer.finish();
  return {
    keys: () => stamps.keys(),
    get(path) {
      const stamp = stamps.get(path);
      return stamp === undefined ? undefined : { mode: stamp.slice(0, 6), id: stamp.slice(6) };
    },
  };
}

/** Every path that the base's instructions lead to, by links and by `@path`, at any depth. */
export async function reachedFromInstructions({ git, prefix }: Repository, base: TreeEntries) {
  const queue = new Set<string>();
  for (const path of base.keys())
    if (path.startsWith(prefix) && isInstruction(path)) queue.add(path);
  // A link in place of one of these folders would bring settings in under another name.
  const reached = new Set(['.github', '.vscode'].map((name) => folded(prefix + name)));
  for (const path of queue) {
    const { visited, bytes } = await follow(git, base, path);
    for (const step of visited) reached.add(folded(step));
    // The length limit ends a loop of links, which would give one file ever longer names.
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
