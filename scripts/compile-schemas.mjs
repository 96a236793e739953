// Turns every `name.schema.json` under packages/*/src into `name.generated.ts`, so that no run
// pays for compiling a schema and none needs `eval`. Its `Shape` is the type of a valid value.
import fs from 'node:fs';
import path from 'node:path';
import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';

const packages = path.join(import.meta.dirname, '../packages');

/** The TypeScript type of what a schema accepts, as far as ours use JSON Schema. */
function typeOf(schema, root) {
  const union = (types) => `(${types.join(' | ')})`;
  if (schema.$ref) return typeOf(root.definitions[schema.$ref.split('/').at(-1)], root);
  if (schema.enum) return union(schema.enum.map((value) => JSON.stringify(value)));
  if (schema.anyOf) return union(schema.anyOf.map((inner) => typeOf(inner, root)));
  if (Array.isArray(schema.type)) {
    return union(schema.type.map((type) => typeOf({ ...schema, type }, root)));
  }
  if (schema.type === 'array') return `ReadonlyArray<${typeOf(schema.items ?? {}, root)}>`;
  if (schema.type !== 'object')
    return schema.type === 'integer' ? 'number' : (schema.type ?? 'unknown');
  if (!schema.properties) {
    return `Record<string, ${typeOf(schema.additionalProperties ?? {}, root)}>`;
  }
  const fields = Object.entries(schema.properties).map(
    ([name, inner]) =>
      `${JSON.stringify(name)}${schema.required?.includes(name) ? '' : '?'}: ${typeOf(inner, root)}`,
  );
  return `{ ${fields.join('; ')} }`;
}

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
    `export type Shape = ${typeOf(json, json)};`,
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
