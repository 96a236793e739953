import { isObject } from '../../../engine/json.js';
import type { FileChange } from './diff.js';

// Which files decide what the checks do. Most tools name their configuration after themselves
// (Makefile, jest.config.js, .mocharc.yml, build.gradle), so only the others need a table.

const PYTHON = ['pyproject.toml', 'setup.cfg', 'tox.ini', 'conftest.py', 'pytest.ini'];
const OTHERWISE_NAMED: [runner: RegExp, files: string[]][] = [
  [/^(npm|npx|pnpm|yarn|bun|jest|mocha|ava)$/, ['package.json']],
  [/^(python[\d.]*|pytest|tox|uv|poetry|hatch|pdm)$/, PYTHON],
  [/^mvnw?$/, ['pom.xml']],
  [/^vitest$/, ['vite']],
  [/^tsc$/, ['tsconfig']],
  [/^(ctest|cmake)$/, ['cmakelists.txt']],
  [/^swift$/, ['package.swift']],
  [/^rspec$/, ['spec_helper.rb']],
];
const SCRIPT = /(^|\/)(scripts?|bin|tools|ci|\.ci)\/|\.(sh|bash|mk|bat|cmd|ps1)$|(^|\/)[^./]+$/i;
const CONFIGURATION =
  /^\.|config|conf\b|file\b|^build\.|\.(json5?|jsonc|toml|ya?ml|ini|cfg|xml|dist|exs|sbt|mod)$/;
const MANIFEST = /(^|\/)(package|composer|deno)\.json$/;
/** A line that pins a version, or only opens or closes a list of dependencies. */
const DEPENDENCY =
  /^(?:["']?[\w@/.-]+["']?[\s:=~^<>"'v]+\d[\w.+*-]*["']?|[["]?[\w-]*ependencies[\]":\s={[]*|[\]}]*)$/;
const MOST_FOLLOWED = 40;

export interface Project {
  paths: readonly string[];
  read(path: string): Promise<string | undefined>;
}

/** The files that these commands run, directly or through scripts, and their runners' settings. */
export async function filesOfChecks(commands: readonly string[], project: Project) {
  const found = new Set<string>();
  const words = new Set<string>();
  const queue = commands.map((text) => ({ text, isCommand: true }));
  const scripts = new Map<string, string>();
  for (const { text, isCommand } of queue) {
    const said = text.match(/[\w@.:/-]+/g)?.map((it) => it.replace(/^\.?\/+/, '')) ?? [];
    for (const word of said) words.add(word);
    const named = new Set(said);
    const tools = toolsIn(said);
    for (const path of project.paths) {
      // A script may list every source file, as a Makefile does.
      const isRun = isNamed(path, named) && (isCommand || SCRIPT.test(path));
      if (found.has(path) || !(isRun || configures(path, tools, words))) continue;
      found.add(path);
      const follows = found.size <= MOST_FOLLOWED && (SCRIPT.test(path) || MANIFEST.test(path));
      const content = follows ? ((await project.read(path)) ?? '') : '';
      if (!MANIFEST.test(path)) queue.push({ text: withoutComments(content), isCommand: false });
      else for (const [name, script] of scriptsIn(content)) scripts.set(`${path} ${name}`, script);
    }
    for (const [key, script] of scripts) {
      const name = key.slice(key.lastIndexOf(' ') + 1);
      if (!words.has(name) && !words.has(name.replace(/^(pre|post)/, ''))) continue;
      scripts.delete(key);
      queue.push({ text: script, isCommand: true });
    }
  }
  return found;
}

/** Adding a dependency or raising a version changes a manifest, and not what it runs. */
export function changesOnlyDependencies({ paths, removed, added }: FileChange): boolean {
  const [before, after] = [removed, added].map(
    (lines) => new Set(lines.map((line) => line.trim().replace(/,$/, ''))),
  ) as [Set<string>, Set<string>];
  const differing = [...before, ...after].filter((line) => before.has(line) !== after.has(line));
  return (
    paths.every((path) => /\.(json|toml|mod)$/.test(path)) &&
    differing.length > 0 &&
    differing.every((line) => line.length < 200 && DEPENDENCY.test(line))
  );
}

/** Whether the words name a file by its path, or by the end of it: a script may `cd` first. */
function isNamed(path: string, words: ReadonlySet<string>): boolean {
  if (words.has(path)) return true;
  for (let at = path.indexOf('/'); at !== -1; at = path.indexOf('/', at + 1)) {
    const end = path.slice(at + 1);
    if (words.has(end) && /[./]/.test(end)) return true;
  }
  return false;
}

function toolsIn(words: readonly string[]): Set<string> {
  const names = words.map((word) => word.slice(word.lastIndexOf('/') + 1).toLowerCase());
  const others = OTHERWISE_NAMED.filter(([runner]) => names.some((name) => runner.test(name)));
  // `gradlew` wraps `gradle`.
  const tools = names.map((name) => name.replace(/w$/, '')).filter((name) => /^\w+$/.test(name));
  return new Set([...tools, ...others.flatMap(([, files]) => files)]);
}

/** A runner's settings lie at the top of the project or in a folder that the commands name. */
function configures(path: string, tools: ReadonlySet<string>, words: ReadonlySet<string>) {
  const at = path.lastIndexOf('/');
  const name = path.slice(at + 1).toLowerCase();
  if (name.includes('.') && tools.has(name)) return true;
  if (at !== -1 && !path.startsWith('.') && !words.has(path.slice(0, at))) return false;
  const stems = name.split('.').map((part) => part.replace(/^gnu|(rc|file)$/g, ''));
  return CONFIGURATION.test(name) && !/lock/.test(name) && stems.some((it) => tools.has(it));
}

function scriptsIn(manifest: string): [string, string][] {
  try {
    const { scripts, tasks } = JSON.parse(manifest) as Record<string, unknown>;
    const table = scripts ?? tasks;
    return Object.entries(isObject(table) ? table : {}).map(([name, it]) => [name, String(it)]);
  } catch {
    return [];
  }
}

const withoutComments = (script: string): string => script.replace(/^[ \t]*#.*$/gm, '');
