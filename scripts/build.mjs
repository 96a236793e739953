// Bundles the `plenum` bin into dist/. Commands are split into chunks and load on demand.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import './compile-schemas.mjs';

const root = path.join(import.meta.dirname, '..');

fs.rmSync(path.join(root, 'dist'), { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: { bin: 'packages/cli/src/bin.ts' },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  tsconfig: 'tsconfig.json',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
  // write-file-atomic salts its temporary names with this.
  define: { __filename: 'import.meta.url' },
  // Bundled CommonJS dependencies still `require` Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
});
