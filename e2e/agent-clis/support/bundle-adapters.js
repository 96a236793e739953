// Bundles the adapters' public entry, so that the tests can call launchers from plain Node.
import path from 'node:path';
import { build } from 'esbuild';

const suite = path.join(import.meta.dirname, '..');

await build({
  absWorkingDir: path.join(suite, '../..'),
  entryPoints: {
    adapters: 'packages/adapters/src/index.ts',
    demo: 'packages/cli/src/demo/scenario.ts',
    presets: 'packages/adapters/src/launchers/presets/index.ts',
    discovery: 'packages/adapters/src/launchers/presets/discovery.ts',
  },
  outdir: path.join(suite, 'dist'),
  tsconfig: 'tsconfig.json',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  logLevel: 'warning',
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
});
