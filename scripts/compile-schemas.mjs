// Turns every `name.schema.json` under packages/*/src into `name.generated.ts`, so that no run
// pays for compiling a schema and none needs `eval`.
import fs from 'node:fs';
import path from 'node:path';
import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';

const packages = path.join(import.meta.dirname, '../packages');

function compile(json) {
  const ajv = new Ajv({
    allErrors: true,
    allowUnionTypes: true,
    code: { source: true, esm: true },
  });
  const imports = new Set();
  // ajv's ESM output still loads its runtime helpers with `require`.
  const code = standalone(ajv, ajv.compile(json)).replace(
    /require\("ajv\/dist\/runtime\/(\w+)"\)\.default/g,
    (_, name) => {
      imports.add(`import ${name} from 'ajv/dist/runtime/${name}.js';`);
      return `(${name}.default ?? ${name})`;
    },
  );
  return [
    '// @ts-nocheck',
    ...imports,
    code.replace('export const validate', 'const validate').replace(/export default \w+;/, ''),
    'const compiled: { json: { [key: string]: unknown }; validate: (value: unknown) => boolean } =',
    `  { json: ${JSON.stringify(json)}, validate };`,
    'export default compiled;',
    '',
  ].join('\n');
}

for (const name of fs.readdirSync(packages)) {
  const source = path.join(packages, name, 'src');
  for (const file of fs.readdirSync(source, { recursive: true })) {
    if (!file.endsWith('.schema.json')) continue;
    const target = path.join(source, file.replace('.schema.json', '.generated.ts'));
    const code = compile(JSON.parse(fs.readFileSync(path.join(source, file), 'utf8')));
    if (!fs.existsSync(target) || fs.readFileSync(target, 'utf8') !== code) {
      fs.writeFileSync(target, code);
    }
  }
}
