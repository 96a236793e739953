import { posix } from 'node:path';
import { isUnder, parentsOf } from '../system/confined.js';
import type { Repository } from '../system/git-repository.js';
import { commitSource } from './commit-source.js';
import { asUtf8, readable } from './content.js';
import { follow } from './links.js';
import { treeEntries, type TreeEntry } from './project-files.js';
import { EMPTY_SOURCE, type Source } from './sources.js';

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
  const listed = base === undefined ? [] : await treeEntries(git, base);
  const reached = await reachedFromInstructions(
    repository,
    new Map(listed.map((it) => [it.path, it])),
  );
  const isCode = (path: string) => CODE.test(posix.basename(path).slice(1));
  const instructs = (path: string): boolean =>
    isInstruction(path) ||
    isAgentSetting(path) ||
    (reached.has(folded(prefix + path)) && !isCode(path));

  const ofBase = new Map([...trusted.stamps].filter(([path]) => instructs(path)));
  const taken = [...ofBase.keys()];
  const folders = new Set(taken.flatMap(parentsOf));
  const ofHead = [...head.stamps].filter(
    ([path]) => !instructs(path) && !isUnder(path, taken) && !folders.has(path),
  );
  return {
    stamps: new Map([...ofHead, ...ofBase]),
    warnings: head.warnings,
    isProtected: instructs,
    write: async (paths, dir) => [
      ...(await head.write(
        paths.filter((path) => !ofBase.has(path)),
        dir,
      )),
      ...(await trusted.write(
        paths.filter((path) => ofBase.has(path)),
        dir,
      )),
    ],
  };
}

/** Every path that the base's instructions lead to, by links and by `@path`, at any depth. */
export async function reachedFromInstructions(
  { git, prefix }: Repository,
  base: ReadonlyMap<string, TreeEntry>,
) {
  const queue = new Set(
    [...base.keys()].filter((it) => it.startsWith(prefix) && isInstruction(it)),
  );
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
