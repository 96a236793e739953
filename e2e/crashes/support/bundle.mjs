// Makes one script of program.mjs and the built library, so that V8 can cache its bytecode.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

const outfile = process.argv[2];
fs.mkdirSync(path.dirname(outfile), { recursive: true });
await build({
  entryPoints: [path.join(import.meta.dirname, 'program.mjs')],
  outfile,
  bundle: true,
  minifyWhitespace: true,
  platform: 'node',
  external: ['./points.cjs'],
  logLevel: 'error',
});
