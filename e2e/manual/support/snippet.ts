import fs from 'node:fs';
import path from 'node:path';
import { ROOT, type Block } from './pages.js';
import { stage, type Stage } from './stage.js';
import type { Case } from './typed.js';

export interface Surroundings {
  /** Supplies the names that the snippet leaves free. */
  before?: string;
  /** Uses what the snippet has made. */
  after?: string;
}

const compilerOptions = {
  target: 'ES2023',
  lib: ['ES2023'],
  module: 'NodeNext',
  types: ['node'],
  typeRoots: [path.join(ROOT, 'node_modules/@types')],
  strict: true,
  noUncheckedIndexedAccess: true,
  verbatimModuleSyntax: true,
  skipLibCheck: true,
  checkJs: true,
  rootDir: '.',
  outDir: 'built',
};

/** Type-checks a snippet against the built package, and returns the program's path. */
export async function compile(at: Stage, block: Block, { before = '', after = '' }: Surroundings) {
  const file = `snippet.${block.language}`;
  at.write(`../app/${file}`, [before, block.text, after].join('\n'));
  at.write('../app/package.json', '{ "type": "module" }');
  at.write('../app/tsconfig.json', JSON.stringify({ compilerOptions, files: [file] }));
  fs.symlinkSync(
    path.join(ROOT, 'e2e/manual/node_modules'),
    path.join(at.root, '../app/node_modules'),
  );
  await at.sh(`node '${path.join(ROOT, 'node_modules/typescript/bin/tsc')}' -p ../app`);
  return '../app/built/snippet.js';
}

/** A case for a snippet: `play` gets a function that runs it and gives what it printed. */
export function snippet(
  surroundings: Surroundings,
  play: (run: () => Promise<string>, at: Stage) => Promise<void>,
): Case {
  return async (block) => {
    const at = stage();
    const program = await compile(at, block, surroundings);
    await play(async () => (await at.sh(`node ${program}`)).stdout.trim(), at);
  };
}
