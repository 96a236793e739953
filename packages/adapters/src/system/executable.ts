import { constants, statSync } from 'node:fs';
import path from 'node:path';
import { isAllowed, orUndefined } from './files.js';
import type { Env } from './process.js';

/** The absolute path of a program: a name is looked up on `env.PATH`, a path taken from `base`. */
export function findExecutable(command: string, env: Env, base = '.'): string | undefined {
  const folders = command.includes('/')
    ? ['.']
    : (env.PATH ?? '').split(path.delimiter).filter(Boolean);
  return folders.map((folder) => path.resolve(base, folder, command)).find(isExecutable);
}

function isExecutable(file: string): boolean {
  return isAllowed(file, constants.X_OK) && orUndefined(() => statSync(file).isFile()) === true;
}
