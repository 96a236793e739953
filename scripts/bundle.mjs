// Bundles the bin and the library. The library leaves its peers to the program that imports it,
// and is split into chunks that load on demand.
import fs from 'node:fs';
import { isBuiltin } from 'node:module';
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
  external: Object.keys(peerDependencies),
  outdir: 'dist/lib',
  metafile: true,
  logLevel: 'warning',
};

/** On the neutral platform, an import of one of Node's modules fails the build. */
const anywhere = {
  ...common,
  platform: 'neutral',
  target: 'es2023',
  mainFields: ['module', 'main'],
};
const inChunks = { splitting: true, chunkNames: 'chunks/[name]-[hash]' };

/** Puts the module `standIn(name)` in the place of the imports that `applies` picks. */
function replacing(name, applies, standIn) {
  return {
    name,
    setup(bundler) {
      bundler.onResolve({ filter: /^[^.]/, namespace: 'file' }, (request) =>
        applies(request)
          ? { path: request.path, namespace: name, pluginData: request.resolveDir }
          : undefined,
      );
      bundler.onLoad({ filter: /./, namespace: name }, (file) => ({
        contents: standIn(file.path),
        resolveDir: file.pluginData,
      }));
    },
  };
}

/**
 * An ES module has no `require`, and `createRequire` would break in a CommonJS bundle.
 * undici names `node:sqlite`, which Node 20 lacks, for a cache that we do not use.
 */
const importingBuiltins = replacing(
  'builtin',
  ({ kind, path: name }) => kind === 'require-call' && isBuiltin(name) && name !== 'node:sqlite',
  (name) => `import it from 'node:${name.replace('node:', '')}'; module.exports = it;`,
);

/** gray-matter needs `fs` and `Buffer`, and only Parley's files need it. */
const grayMatterAs = (code) =>
  replacing(
    'stand-in',
    (request) => request.path === 'gray-matter',
    () => `export default ${code}`,
  );
const grayMatterAtFirstUse = grayMatterAs("(...args) => require('gray-matter')(...args)");
const withoutGrayMatter = grayMatterAs(
  `() => { throw new Error("Parley's files can be read only on Node.") }`,
);

/** `field` is that of an entry which names its source. */
function entryPoints(entries, field = 'source') {
  return entries.map((entry) => ({
    in: `packages/${entry[field].replace('/', '/src/')}.ts`,
    out: entry.name,
  }));
}

export async function bundle() {
  const results = await Promise.all([
    bundleBin(),
    build({
      ...common,
      ...inChunks,
      entryPoints: entryPoints(ENTRIES.filter((entry) => !entry.standalone)),
      platform: 'node',
      target: 'node20',
      plugins: [importingBuiltins, grayMatterAtFirstUse],
    }),
    build({
      ...anywhere,
      ...inChunks,
      entryPoints: entryPoints(
        ENTRIES.filter((entry) => entry.portable),
        'portable',
      ),
      outdir: 'dist/lib/portable',
      plugins: [withoutGrayMatter],
    }),
    build({ ...anywhere, entryPoints: entryPoints(ENTRIES.filter((entry) => entry.standalone)) }),
  ]);
  fs.writeFileSync(path.join(root, 'dist/lib/package.json'), '{ "type": "module" }\n');
  const inputs = results.flat().flatMap(({ metafile }) => Object.keys(metafile.inputs));
  fs.writeFileSync(path.join(root, 'dist/THIRD-PARTY-NOTICES.txt'), noticesFor(inputs));
}
