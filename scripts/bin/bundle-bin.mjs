// The bin holds all that it needs, so that it works wherever npm puts it, and is built to start
// fast. It is CommonJS, in which a module can wait to be evaluated until its first use.
//
//   bin.js            answers --version, and loads the rest through cached-script.cjs
//   cli/main.js       Plenum, and the libraries that most commands use
//   cli/heavy.js      the large libraries that few runs use
import fs from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';
import { root } from '../project.mjs';
import { lazyModule } from './lazy-module.mjs';

const HEAVY =
  /^(ai$|pg$|undici$|@ai-sdk\/|zod|ajv($|\/dist\/2020)|@(agentclient|modelcontext)protocol\/|@clack\/|@decimalturn\/|@octokit\/|@pydantic\/)/;
/** What markdown-it and gray-matter take from libraries that are slow to load, and seldom called. */
const SELDOM_CALLED = { entities: ['decodeHTMLStrict'], 'js-yaml': ['safeLoad', 'safeDump'] };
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
        loadingAtFirstCall,
        evaluatingAtFirstUse,
      ],
    }),
  ]);
  const entries = [...heavy].sort().map(([name, file]) => {
    return `exports[${JSON.stringify(name)}] = () => require(${JSON.stringify(file)});`;
  });
  const stdin = { contents: entries.join('\n'), resolveDir: root };
  results.push(await build({ ...cachedScript, stdin, outfile: 'dist/cli/heavy.js' }));
  for (const name of ['main.js', 'heavy.js']) {
    const file = path.join(root, 'dist/cli', name);
    fs.writeFileSync(file, asAscii(withoutModuleNames(fs.readFileSync(file, 'utf8'))));
  }
  fs.writeFileSync(path.join(root, 'dist/package.json'), '{ "type": "commonjs" }\n');
  return results;
}

/** esbuild keeps each module under its path as a key, and V8 makes a hidden class for each key. */
function withoutModuleNames(code) {
  return code.replace(/\b(__commonJS|__esm)\(\{\s*"[^"]*"\(/g, '$1({module(');
}

/** ASCII is read without decoding. esbuild escapes all else, except in regular expressions. */
function asAscii(code) {
  const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return code.replace(/[\x80-\uffff]/g, escape);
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

const loadingAtFirstCall = {
  name: 'loading-at-first-call',
  setup(bundler) {
    const namespace = 'at-first-call';
    const filter = new RegExp(`^(${Object.keys(SELDOM_CALLED).join('|')})$`);
    bundler.onResolve({ filter, namespace: 'file' }, ({ path: name, importer, resolveDir }) =>
      /markdown-it|gray-matter/.test(importer)
        ? { path: name, namespace, pluginData: resolveDir }
        : undefined,
    );
    bundler.onLoad({ filter, namespace }, ({ path: name, pluginData }) => {
      const standIn = (it) =>
        `export const ${it} = (...args) => require('${name}').${it}(...args);`;
      return { contents: SELDOM_CALLED[name].map(standIn).join('\n'), resolveDir: pluginData };
    });
  },
};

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
    bundler.onLoad({ filter: OWN_SOURCE }, async ({ path: file }) => ({
      contents: await lazyModule(file),
    }));
  },
};
