import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { strictSchema, withoutAddedNulls } from '../../src/launchers/presets/reply-schema.js';

const PROTOCOLS = new URL('../../../core/src/protocols/', import.meta.url);
const TURN_SCHEMAS = readdirSync(PROTOCOLS, { recursive: true, encoding: 'utf8' }).filter((file) =>
  /turns\/.*\.schema\.json$/.test(file),
);
const objectOf = (properties: object) => ({ type: 'object', properties });

it('gives every built-in turn a schema with closed objects, all fields required and no bounds', () => {
  expect(TURN_SCHEMAS.length).toBeGreaterThan(10);
  for (const file of TURN_SCHEMAS) {
    const strict = strictSchema(JSON.parse(readFileSync(new URL(file, PROTOCOLS), 'utf8')));
    expect(strict).not.toMatch(/Length/);
    JSON.parse(strict ?? '', (_key, value) => {
      if (value?.properties)
        expect(value).toMatchObject({
          required: Object.keys(value.properties),
          additionalProperties: false,
        });
      return value;
    });
  }
});

it.each([
  { type: 'object' },
  objectOf({ any: {} }),
  objectOf({ list: { type: 'array' } }),
  objectOf({ other: { $ref: '#' } }),
  { ...objectOf({ a: { type: 'string' } }), additionalProperties: { type: 'number' } },
  { ...objectOf({ a: { type: 'string' } }), required: ['b'] },
])('has no strict form of %j', (schema) => {
  expect(strictSchema(schema)).toBeUndefined();
});

it('drops only the nulls that the strict form asked for, and hides no second answer', () => {
  const item = objectOf({ note: { type: 'string' }, fix: { type: ['string', 'null'] } });
  const schema = objectOf({ items: { type: 'array', items: item }, vote: { enum: ['a', 'b'] } });
  expect(withoutAddedNulls('{"items":[{"note":null,"fix":null}],"vote":null}', schema)).toBe(
    '{"items":[{"fix":null}]}',
  );
  for (const text of ['{"vote":"a","vote":"b","items":null}', 'No. {"vote":"a","items":null}'])
    expect(withoutAddedNulls(text, schema)).toBe(text);
});
