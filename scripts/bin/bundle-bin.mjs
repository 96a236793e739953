// The bin holds all that it needs, so that it works wherever npm puts it, and is built to start
// fast. It is CommonJS, in which a module can wait to be evaluated until its first use.
//
//   bin.js            answers --version, and loads the rest through cached-script.cjs
//   cli/main.js       Plenum, and the libraries that most commands use
//   cli/heavy.js      the large libraries that few runs use
import fs from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { transformFile } from '@swc/core';
import { build } from 'esbuild';
import { root } from '../project.mjs';

const HEAVY =
  /^(ai$|pg$|undici$|@ai-sdk\/|zod|ajv($|\/dist\/2020)|@(agentclient|modelcontext)protocol\/|@clack\/|@decimalturn\/|@octokit\/|@pydantic\/)/;
const OWN_SOURCE = /packages[\\/]\w+[\\/]src[\\/].*\.ts$/;

const common = {
  absWorkingDir: root,
  tsconfig: 'tsconfig.json',
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  metafile: true,
  logLevel: 'warning',
};

/** A function that cached-script.cjs calls. Restored from a cache, it could not use `import()`. */
const cachedScript = {
  ...common,
  supported: { 'dynamic-import': false },
  minifyWhitespace: true,
  lineLimit: 120,
  legalComments: 'none',
  banner: { js: '(function (module, exports, require, __filename, load, importModule) {' },
  footer: { js: '})' },
};

/** Resolves to the results of esbuild. */
export async function bundleBin() {
  const heavy = new Map();
  const results = await Promise.all([
    build({
      ...common,
      entryPoints: ['packages/cli/src/bin.ts'],
      outfile: 'dist/bin.js',
      define: { 'import.meta.filename': '__filename' },
      plugins: [replacing(/^\.\/shell\/process\.js$/, () => fromLoader("load('main.js')"))],
    }),
    build({
      ...cachedScript,
      entryPoints: ['./packages/cli/src/shell/process.js'],
      outfile: 'dist/cli/main.js',
      plugins: [
        replacing(HEAVY, (name, file) => {
          heavy.set(name, file);
          return `module.exports = load('heavy.js')[${JSON.stringify(name)}]();`;
        }),
        evaluatingAtFirstUse,
      ],
    }),
  ]);
  const entries = [...heavy].sort().map(([name, file]) => {
    return `exports[${JSON.stringify(name)}] = () => require(${JSON.stringify(file)});`;
  });
  const stdin = { contents: entries.join('\n'), resolveDir: root };
  results.push(await build({ ...cachedScript, stdin, outfile: 'dist/cli/heavy.js' }));
  for (const name of ['main.js', 'heavy.js']) makeAscii(path.join(root, 'dist/cli', name));
  fs.writeFileSync(path.join(root, 'dist/package.json'), '{ "type": "commonjs" }\n');
  return results;
}

/** ASCII is read without decoding. esbuild escapes all else, except in regular expressions. */
function makeAscii(file) {
  const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/[\x80-\uffff]/g, escape));
}

function fromLoader(call) {
  const loader = JSON.stringify(path.join(import.meta.dirname, 'cached-script.cjs'));
  return `module.exports = require(${loader}).${call};`;
}

/** Finds a package as an `import` would, although it has become a `require`. */
function resolveAsImport(bundler, { path: name, resolveDir }) {
  return bundler.resolve(name, { kind: 'import-statement', resolveDir });
}

/** Puts the code from `standIn(name, file)` in the place of these imports of Plenum's. */
function replacing(filter, standIn) {
  return {
    name: 'replacing',
    setup(bundler) {
      bundler.onResolve({ filter }, async (request) => {
        if (!OWN_SOURCE.test(request.importer)) return undefined;
        const { path: file } = await resolveAsImport(bundler, request);
        return { path: request.path, namespace: 'stand-in', pluginData: file };
      });
      bundler.onLoad({ filter: /./, namespace: 'stand-in' }, ({ path: name, pluginData }) => {
        return { contents: standIn(name, pluginData), resolveDir: root };
      });
    },
  };
}

/** No module of Plenum's has a side effect, so only the time at which each is evaluated changes. */
const evaluatingAtFirstUse = {
  name: 'evaluating-at-first-use',
  setup(bundler) {
    // A path from a plugin sheds its package's "type", which would have it taken for ESM.
    bundler.onResolve({ filter: /./ }, async (request) => {
      const { path: name, importer, kind, resolveDir } = request;
      if (isBuiltin(name) || (kind !== 'entry-point' && !OWN_SOURCE.test(importer))) return;
      if (name.startsWith('.')) return { path: path.join(resolveDir, name.replace(/js$/, 'ts')) };
      const { path: file, errors } = await resolveAsImport(bundler, request);
      return { path: file, errors };
    });
    bundler.onLoad({ filter: OWN_SOURCE }, async ({ path: file }) => {
      const { code } = await transformFile(file, {
        swcrc: false,
        jsc: { parser: { syntax: 'typescript' }, target: 'es2023' },
        module: { type: 'commonjs', lazy: { patterns: ['.'] }, ignoreDynamic: true },
      });
      // What is not named by a literal is no part of the bundle.
      return { contents: code.replace(/await import\((?!')/g, 'await importModule(') };
    });
  },
};
