// What the build scripts share.
import { spawnSync } from 'node:child_process';
import path from 'node:path';

export const root = path.join(import.meta.dirname, '..');

/**
 * The entries of the root package: `name` is the file in dist/lib, and `source` the module that it
 * is built from. `portable` is the source of what runtimes other than Node get in its place. A
 * standalone entry is one file that imports nothing of Node's, and is the same everywhere.
 */
export const ENTRIES = [
  { name: 'plenum', source: 'adapters/library', portable: 'adapters/portable/library' },
  { name: 'machines', source: 'core/machines', standalone: true },
  { name: 'text', source: 'core/text', portable: 'core/text' },
  { name: 'adapters', source: 'adapters/index', portable: 'adapters/portable/adapters' },
  { name: 'testing', source: 'adapters/testing', portable: 'adapters/portable/testing' },
  { name: 'otel', source: 'adapters/otel', standalone: true },
  { name: 'postgres', source: 'adapters/postgres' },
  { name: 'temporal', source: 'adapters/temporal' },
  { name: 'temporal-workflow', source: 'adapters/temporal-workflow', standalone: true },
];

/** Runs a command in the project, with its output on stderr, and ends the script if it fails. */
export function run(command, args, env = {}) {
  const { status, error } = spawnSync(command, args, {
    cwd: root,
    stdio: ['ignore', 2, 2],
    env: { ...process.env, ...env },
    shell: process.platform === 'win32' && !path.isAbsolute(command),
  });
  if (status === 0) return;
  console.error(`\`${command} ${args.join(' ')}\` failed. ${error?.message ?? ''}`);
  process.exit(1);
}
