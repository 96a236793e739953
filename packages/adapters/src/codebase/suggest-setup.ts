import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** Each installs exactly what its lockfile says. The first match of an ecosystem wins. */
const ECOSYSTEMS: readonly (readonly [file: string, command: string])[][] = [
  [
    ['pnpm-lock.yaml', 'pnpm install --frozen-lockfile'],
    ['.yarnrc.yml', 'yarn install --immutable'],
    ['yarn.lock', 'yarn install --frozen-lockfile'],
    ['bun.lock', 'bun install --frozen-lockfile'],
    ['bun.lockb', 'bun install --frozen-lockfile'],
    ['package-lock.json', 'npm ci'],
    ['npm-shrinkwrap.json', 'npm ci'],
  ],
  [
    ['uv.lock', 'uv sync --frozen'],
    ['poetry.lock', 'poetry install'],
    ['Pipfile.lock', 'pipenv sync --dev'],
  ],
  [['Gemfile.lock', 'bundle install']],
  [['composer.lock', 'composer install']],
];

/** A `setup` command for the project's lockfiles, or `undefined` if it has none that needs one. */
export function suggestSetup(root: string): string | undefined {
  const commands = ECOSYSTEMS.flatMap(
    (lockfiles) => lockfiles.find(([file]) => existsSync(join(root, file)))?.[1] ?? [],
  );
  return commands.length > 0 ? commands.join(' && ') : undefined;
}
