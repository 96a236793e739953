// Writes the API reference from the doc comments of the declarations that the package ships.
import fs from 'node:fs';
import path from 'node:path';
import { Application } from 'typedoc';
import './build-declarations.mjs';
import { ENTRIES, root } from './project.mjs';

/** As a user imports it. */
function specifierOf(name) {
  return name === 'plenum' ? name : `plenum/${name.replace('-', '/')}`;
}

export async function writeReference(out) {
  const entryPoints = ENTRIES.map(({ name }) => path.join(root, `dist/lib/${name}.d.ts`));
  const tsconfig = path.join(root, 'node_modules/.cache/reference.tsconfig.json');
  const compilerOptions = { strict: true, module: 'nodenext', types: ['node'], skipLibCheck: true };
  fs.mkdirSync(path.dirname(tsconfig), { recursive: true });
  fs.writeFileSync(tsconfig, JSON.stringify({ compilerOptions, files: entryPoints }));
  const app = await Application.bootstrapWithPlugins({
    plugin: ['typedoc-plugin-markdown'],
    name: 'API reference',
    entryPoints,
    tsconfig,
    out,
    readme: 'none',
    router: 'module',
    flattenOutputFiles: true,
    groupOrder: ['Functions', 'Variables', 'Classes', '*'],
    disableSources: true,
    excludeExternals: true,
    hidePageHeader: true,
    hideBreadcrumbs: true,
    useCodeBlocks: true,
    parametersFormat: 'table',
    propertiesFormat: 'table',
    typeDeclarationFormat: 'table',
    typeDeclarationVisibility: 'compact',
    tableColumnSettings: { hideInherited: true, hideOverrides: true, hideModifiers: true },
    validation: { notExported: false },
    logLevel: 'Warn',
  });
  const project = await app.convert();
  if (!project) throw new Error('The declarations do not compile.');
  for (const entry of project.children) entry.name = specifierOf(entry.name);
  await app.generateOutputs(project);
}
