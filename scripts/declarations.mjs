// Rolls the workspace packages' declarations up into those that the public entries reach.
import fs from 'node:fs';
import path from 'node:path';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import './build-packages.mjs';
import { root } from './project.mjs';

const { peerDependencies } = JSON.parse(fs.readFileSync(path.join(root, 'package.json'), 'utf8'));

/** `source` is a package and one of its entries, as in `core/machines`. */
export function declarationFile(source) {
  return path.join(root, 'packages', `${source.replace('/', '/dist/')}.d.ts`);
}

const workspace = {
  name: 'workspace',
  resolveId(id) {
    const [, name, entry = 'index'] = /^@plenum\/(\w+)(?:\/(.+))?$/.exec(id) ?? [];
    return name ? declarationFile(`${name}/${entry}`) : null;
  },
};

/** Resolves to the text of each file, by its name. */
export async function rollUp(input) {
  const build = await rollup({
    input,
    plugins: [workspace, dts()],
    external: (id) => !/^(\.|@plenum\/)/.test(id) && !path.isAbsolute(id),
    treeshake: { moduleSideEffects: false },
  });
  const { output } = await build.generate({
    entryFileNames: '[name].d.ts',
    chunkFileNames: 'types/[name].d.ts',
    minifyInternalExports: false,
  });
  const own = (id) => output.some(({ fileName }) => fileName === id);
  const imports = output.flatMap((chunk) => chunk.imports);
  const foreign = imports.find((id) => !own(id) && !Object.hasOwn(peerDependencies, id));
  if (foreign) throw new Error(`A public type needs "${foreign}", which a consumer may not have.`);
  return new Map(output.map(({ fileName, code }) => [fileName, code]));
}
