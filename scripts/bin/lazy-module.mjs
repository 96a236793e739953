// Turns a module of Plenum's into CommonJS that evaluates each import at its first use.
import { transformFile } from '@swc/core';

/** The pair of functions with which swc puts off a `require` of one of Plenum's own modules. */
const LAZY_IMPORT =
  /^function (_\w+)\(\) \{\n +const data = (require\("(?:\.|@plenum\/)[^"]*"\));\n[^]*?^\}\n/gm;
/** The getter with which swc exports a name: one of several, or a module's only one. */
const EXPORTS = [
  /^ {4}get (\w+) \(\) \{\n {8}return (\w+);\n {4}\},?\n/gm,
  /^Object\.defineProperty\(exports, "(\w+)", \{\n.*\n +get: function\(\) \{\n +return (\w+);\n.*\n\}\);\n/gm,
];
const NO_GETTERS = /^function _export\(target, all\) \{\n[^]*?^\}\n_export\(exports, \{\n\}\);\n/m;

export async function lazyModule(file) {
  const { code } = await transformFile(file, {
    swcrc: false,
    jsc: { parser: { syntax: 'typescript' }, target: 'es2023' },
    module: { type: 'commonjs', lazy: { patterns: ['.'] }, ignoreDynamic: true },
  });
  // What is not named by a literal is no part of the bundle.
  const bundled = code.replace(/await import\((?!')/g, 'await importModule(');
  // swc writes a function or two for each import and export, and a start has to load them all.
  return withPlainExports(withPlainImports(bundled));
}

/** In the bundle, a `require` of a module that has been evaluated is only a call. */
function withPlainImports(code) {
  const calls = new Map([...code.matchAll(LAZY_IMPORT)].map(([, name, call]) => [name, call]));
  return code
    .replace(LAZY_IMPORT, '')
    .replace(/(?<![\w$])(_\w+)\(\)/g, (use, name) => calls.get(name) ?? use);
}

/** Exports can be set last, since no modules import each other in a cycle and none exports a `let`. */
function withPlainExports(code) {
  const exported = EXPORTS.flatMap((getter) => [...code.matchAll(getter)]);
  const rest = EXPORTS.reduce((text, getter) => text.replace(getter, ''), code);
  const assignments = exported.map(([, name, local]) => `exports.${name} = ${local};`);
  return [rest.replace(NO_GETTERS, ''), ...assignments].join('\n');
}
