import { dirname, join, relative } from 'node:path';
import { LIMITS, normalizeText } from '@plenum/core';
import ignore, { type Ignore } from 'ignore';
import { parentsOf, textIn } from '../system/confined.js';
import { gitRoot } from '../system/git-repository.js';

/** What `.gitignore` files say, for trees that git does not know: copies, and plain folders. */
export class IgnoreRules {
  readonly #inherited: { rules: Ignore; prefix: string }[] = [];
  readonly #own = new Map<string, Ignore>();

  /** Starts with the rules that the project at `root` inherits from the folders above it. */
  constructor(root?: string) {
    this.#inherited.push({ rules: compile('node_modules/'), prefix: '' });
    const top = root === undefined ? undefined : gitRoot(root);
    if (root === undefined || top === undefined) return;
    const inherit = (file: string, from: string): void => {
      const way = relative(from, root);
      this.#inherited.push({ rules: rulesIn(file), prefix: way && `${way}/` });
    };
    for (let dir = root; dir !== top && dir !== dirname(dir); dir = dirname(dir)) {
      inherit(join(dirname(dir), '.gitignore'), dirname(dir));
    }
    inherit(join(top, '.git/info/exclude'), top);
  }

  /** Takes in the `.gitignore` of one folder of the tree at `dir`. The top folder is `''`. */
  load(dir: string, folder: string): void {
    this.#own.set(folder, rulesIn(join(dir, folder, '.gitignore')));
  }

  ignores(path: string, isFolder: boolean): boolean {
    const name = isFolder ? `${path}/` : path;
    for (const folder of ['', ...parentsOf(path)].reverse()) {
      const verdict = this.#own.get(folder)?.test(folder ? name.slice(folder.length + 1) : name);
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
    }
    return this.#inherited.some(({ rules, prefix }) => rules.ignores(prefix + name));
  }
}

function compile(rules: string): Ignore {
  return ignore({ allowRelativePaths: true, ignorecase: false }).add(rules);
}

function rulesIn(file: string): Ignore {
  return compile(normalizeText(textIn(file, LIMITS.inputBytes) ?? ''));
}
