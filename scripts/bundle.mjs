// Bundles the bin and the library. The library leaves its peers to the program that imports it,
// and is split into chunks that load on demand.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { bundleBin } from './bin/bundle-bin.mjs';
import { noticesFor } from './notices.mjs';
import { ENTRIES, root } from './project.mjs';

const { peerDependencies } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));

const common = {
  absWorkingDir: root,
  tsconfig: 'tsconfig.json',
  bundle: true,
  format: 'esm',
  metafile: true,
  logLevel: 'warning',
};

const forNode = {
  ...common,
  platform: 'node',
  target: 'node20',
  splitting: true,
  chunkNames: 'chunks/[name]-[hash]',
  // Bundled CommonJS dependencies still `require` Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
};

function library(portable) {
  const entries = ENTRIES.filter((entry) => Boolean(entry.portable) === portable);
  return {
    entryPoints: entries.map(({ name, source }) => ({
      in: `packages/${source.replace('/', '/src/')}.ts`,
      out: name,
    })),
    outdir: 'dist/lib',
    external: Object.keys(peerDependencies),
  };
}

export async function bundle() {
  const results = await Promise.all([
    bundleBin(),
    build({ ...forNode, ...library(false) }),
    build({ ...common, ...library(true), platform: 'neutral', target: 'es2023' }),
  ]);
  fs.writeFileSync(path.join(root, 'dist/lib/package.json'), '{ "type": "module" }\n');
  const inputs = results.flat().flatMap(({ metafile }) => Object.keys(metafile.inputs));
  fs.writeFileSync(path.join(root, 'dist/THIRD-PARTY-NOTICES.txt'), noticesFor(inputs));
}
